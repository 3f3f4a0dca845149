#include "serving/mcp.hpp"

#include "base/system.hpp"
#include "io/lines.hpp"
#include "io/output.hpp"
#include "serialization/json.hpp"
#include "serialization/json_outline.hpp"

namespace satchel::core::cli {
namespace {

/// The newest revision is last.
constexpr auto sessionRevisions =
    std::to_array<std::string_view>({"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"});
constexpr std::string_view statelessRevision = "2026-07-28";
constexpr std::string_view firstWithoutNullIds = "2025-11-25";
constexpr std::string_view revisionKey = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilitiesKey = "io.modelcontextprotocol/clientCapabilities";

enum class RpcCode : std::int16_t {
    parseError = -32700,
    invalidRequest = -32600,
    unknownMethod = -32601,
    invalidParams = -32602,
    unsupportedRevision = -32022
};

Value rpcFailure(RpcCode code, const std::string& message, Value data = {}) {
    return Value::map().add("error", Value::map()
                                         .add("code", static_cast<int>(code))
                                         .add("message", message)
                                         .addUnlessEmpty("data", std::move(data)));
}

Value serverInfo() {
    return Value::map().add("name", "satchel").add("version", SATCHEL_VERSION);
}

Value envelope(const Value& id, const Value& body) {
    return Value::map().add("jsonrpc", "2.0").add("id", id).addAll(body);
}

Value revisions() {
    return Value::List{statelessRevision, sessionRevisions[3], sessionRevisions[2], sessionRevisions[1],
                       sessionRevisions[0]};
}

Value cacheable(Value result) {
    constexpr int anHour = 3'600'000;
    return result.add("ttlMs", anHour).add("cacheScope", "private");
}

/// Returns the failure for an invalid `_meta`, or null if it is valid.
Value checkMeta(const Value& meta, bool isStateless) {
    const Value& revision = meta[revisionKey];
    if (!revision.isNull() && revision.text() != statelessRevision &&
        !contains(sessionRevisions, revision.text())) {
        const Value data = Value::map().add("supported", revisions()).add("requested", revision);
        return rpcFailure(RpcCode::unsupportedRevision, "unsupported protocol version", data);
    }
    if (revision.isNull() && (isStateless || meta.find(capabilitiesKey) != nullptr)) {
        return rpcFailure(RpcCode::invalidParams, formatted("params._meta needs {}", revisionKey));
    }
    if (isStateless && !meta[capabilitiesKey].isMap()) {
        return rpcFailure(RpcCode::invalidParams,
                          formatted("params._meta needs {}, an object", capabilitiesKey));
    }
    return {};
}

}  // namespace

Value McpServer::answerLine(std::string_view line) {
    const bool isCutOff = line.size() > LineSplitter::longestLine;
    Value message;
    try {
        message = parseJson(line);
    } catch (const DocumentError& error) {
        const std::string fault = isCutOff ? formatted("a line passes the limit of {} MiB",
                                                       LineSplitter::longestLine / limits::mebibyte)
                                           : error.what();
        // A client waits for the reply that has its id.
        const JsonOutline outline = outlineJson(line, {"id", "method", "result", "error"});
        const bool canBeAnswered =
            outline.isWellFormed ? !outline.top.isEmpty() : isCutOff && !outline.top["id"].isNull();
        return canBeAnswered ? answerAll(outline.top, fault)
                             : unaddressed(rpcFailure(RpcCode::parseError, fault));
    }
    return answerAll(message);
}

Value McpServer::answerAll(const Value& messages, const std::string& fault) {
    if (!messages.isList() || messages.isEmpty()) {
        return answer(messages, fault);
    }
    Value replies;
    for (const Value& batched : messages.elements()) {
        if (Value reply = answer(batched, fault); !reply.isNull()) {
            replies.push(std::move(reply));
        }
    }
    return replies;
}

Value McpServer::unaddressed(const Value& failure) const {
    return sendsNullIds_ ? envelope({}, failure) : Value::map().add("jsonrpc", "2.0").addAll(failure);
}

Value McpServer::answer(const Value& message, const std::string& fault) {
    const Value& id = message["id"];
    const bool hasId = id.isText() || id.isNumber();
    const bool isResponse = message.find("result") != nullptr || message.find("error") != nullptr;
    if (isResponse || (message["method"].isText() && message.find("id") == nullptr)) {
        return {};
    }
    if (hasId && !fault.empty()) {
        return envelope(id, rpcFailure(RpcCode::invalidParams, fault));
    }
    if (!hasId || !message["method"].isText()) {
        const Value failure = rpcFailure(RpcCode::invalidRequest, "a request needs an id and a method");
        return hasId ? envelope(id, failure) : unaddressed(failure);
    }
    const Value& meta = message["params"]["_meta"];
    const bool isStateless =
        meta[revisionKey].text() == statelessRevision || message["method"].text() == "server/discover";
    if (const Value failure = checkMeta(meta, isStateless); !failure.isNull()) {
        return envelope(id, failure);
    }
    Value body = dispatch(message["method"].text(), message["params"], isStateless);
    if (body.find("error") != nullptr) {
        return envelope(id, body);
    }
    if (isStateless) {
        body.add("resultType", "complete")
            .add("_meta", Value::map().add("io.modelcontextprotocol/serverInfo", serverInfo()));
    }
    return envelope(id, Value::map().add("result", body));
}

Value McpServer::introduction() const {
    return Value::map()
        .add("capabilities", Value::map().add("tools", Value::map()))
        .add("serverInfo", serverInfo())
        .add("instructions", tools_.instructions());
}

Value McpServer::dispatch(const std::string& method, const Value& params, bool isStateless) {
    if (method == "initialize") {
        const std::string& asked = params["protocolVersion"].text();
        const std::string_view agreed =
            contains(sessionRevisions, asked) ? std::string_view(asked) : sessionRevisions.back();
        sendsNullIds_ = agreed < firstWithoutNullIds;
        return introduction().add("protocolVersion", agreed);
    }
    if (method == "server/discover") {
        return cacheable(introduction().add("supportedVersions", revisions()));
    }
    if (method == "tools/list") {
        const Value result = Value::map().add("tools", tools_.list(isStateless));
        return isStateless ? cacheable(result) : result;
    }
    if (method == "tools/call") {
        return callTool(params, isStateless);
    }
    return method == "ping" ? Value::map()
                            : rpcFailure(RpcCode::unknownMethod, "unknown method " + cite(method));
}

Value McpServer::callTool(const Value& params, bool isStateless) {
    const std::optional<ToolReply> reply =
        tools_.call(params["name"].text(), params["arguments"], isStateless);
    if (!reply) {
        return rpcFailure(RpcCode::invalidParams, "unknown tool " + cite(params["name"].text()));
    }
    Value result = Value::map().add(
        "content", Value::list().push(Value::map().add("type", "text").add("text", reply->text)));
    if (!reply->world.empty()) {
        // Some clients show the model only `structuredContent`, so the text is repeated there.
        result.add("structuredContent", Value::map().add("world", reply->world).add("text", reply->text));
    }
    return result.add("isError", reply->isError);
}

Exit serveMcp(const ServeOptions& options) {
    McpServer server(options);
    LineReader lines(standardInput, "standard input");
    while (const auto line = lines.next()) {
        if (const Value reply = trim(*line).empty() ? Value() : server.answerLine(*line); !reply.isNull()) {
            print(toJson(reply) + '\n');
        }
    }
    return Exit::fine;
}

}  // namespace satchel::core::cli

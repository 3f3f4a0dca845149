#pragma once

#include "serving/mcp_tools.hpp"

namespace satchel::core::cli {

/// The Model Context Protocol over JSON-RPC, without its I/O.
class McpServer {
public:
    explicit McpServer(const ServeOptions& options) : tools_(options) {}

    /// Returns the reply, or null if nothing is to be sent.
    Value answerLine(std::string_view line);

private:
    /// With a `fault`, `message` is only the outline of a message that could not be read.
    Value answer(const Value& message, const std::string& fault);
    Value answerAll(const Value& messages, const std::string& fault = {});
    /// Makes the error reply for a request whose id is not known.
    Value unaddressed(const Value& failure) const;
    Value introduction() const;
    Value dispatch(const std::string& method, const Value& params, bool isStateless);
    Value callTool(const Value& params, bool isStateless);

    McpTools tools_;
    /// Whether the client asked for a revision that follows JSON-RPC in sending an unknown id as null.
    bool sendsNullIds_ = false;
};

}  // namespace satchel::core::cli

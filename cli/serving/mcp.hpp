#pragma once

#include "serving/mcp_tools.hpp"

namespace satchel::cli {

/// The Model Context Protocol over JSON-RPC, without its I/O.
class McpServer {
public:
    explicit McpServer(const ServeOptions& options) : tools_(options) {}

    /// Null where nothing is to be sent.
    Value answerLine(std::string_view line);

private:
    Value answer(const Value& message);
    Value introduction() const;
    Value dispatch(const std::string& method, const Value& params, bool isStateless);
    Value callTool(const Value& params, bool isStateless);

    McpTools tools_;
};

}  // namespace satchel::cli

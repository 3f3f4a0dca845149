#pragma once

#include <list>

#include "commands/commands.hpp"
#include "serving/recorder.hpp"
#include "serving/served_scene.hpp"

namespace satchel::core::cli {

/// What a tool tells the model.
struct ToolReply {
    std::string text;
    bool isError = false;
    /// The handle of a new world.
    std::string world = {};
};

/// The tools of `mcp`, and the worlds that they work on.
class McpTools {
public:
    explicit McpTools(const ServeOptions& options)
        : options_(options), first_(openServed(options, Episodes::one)) {
        requireWritableOutput(first_.documents(), options.record, "--record");
    }

    std::string instructions() const;
    /// With `hasHandles`, a call may name its world, since the protocol keeps no session.
    Value list(bool hasHandles) const;
    /// Returns nothing if there is no such tool.
    std::optional<ToolReply> call(const std::string& tool, const Value& arguments, bool hasHandles);

private:
    bool hasTool(std::string_view name) const;
    ToolReply act(Environment& environment, const Value& step);
    ToolReply reset(Environment* named, bool hasHandles);
    Environment& latest() { return worlds_.empty() ? first_ : worlds_.back().second; }
    /// The recorder is created at the first step, since a client may start a server only to ask what it
    /// offers.
    Recorder& recorder() {
        return recorder_ ? *recorder_ : recorder_.emplace(options_.record, options_.scene, first_);
    }

    ServeOptions options_;
    Environment first_;
    std::optional<Recorder> recorder_;
    /// The worlds with their handles, the newest last.
    std::list<std::pair<std::string, Environment>> worlds_;
    std::size_t worldsMade_ = 0;
};

}  // namespace satchel::core::cli

#pragma once

#include "commands/commands.hpp"
#include "environment/request.hpp"
#include "serving/recorder.hpp"

namespace satchel::core::cli {

/// The protocol of `serve`, without its I/O.
class Server {
public:
    explicit Server(const ServeOptions& options);

    /// Appends one line of JSON.
    void answer(std::string_view line, std::string& out);

private:
    Environment environment_;
    Recorder recorder_;
};

}  // namespace satchel::core::cli

#pragma once

#include "commands/commands.hpp"
#include "scenario/recorder.hpp"
#include "serving/request.hpp"

namespace satchel::core::cli {

/// The protocol of `serve`, without its I/O.
class Server {
public:
    explicit Server(const ServeOptions& options);

    /// Appends one line of JSON.
    void answer(std::string_view line, std::string& out);

private:
    void loadEpisode(const Value& overlay);

    ServeOptions options_;
    SceneLoader loader_ = makeLoader();
    Value served_;
    Session session_;
    Recorder recorder_;
    Request request_;
};

}  // namespace satchel::core::cli

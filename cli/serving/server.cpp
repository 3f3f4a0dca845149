#include "serving/server.hpp"

#include <unistd.h>

#include "io/lines.hpp"
#include "io/output.hpp"
#include "serialization/json.hpp"
#include "verbs/table.hpp"

namespace satchel::core::cli {

Server::Server(const ServeOptions& options)
    : options_(options),
      served_(loader_.read(options.scene.path)),
      session_(openWithWarnings(loader_, served_, options.scene)),
      recorder_(options.record, options.scene, loader_.documents()) {}

void Server::loadEpisode(const Value& overlay) {
    if (!overlay.isMap() || overlay.find("include") != nullptr || overlay.find("load") != nullptr) {
        fail(Code::badArgument,
             "load takes a scene as a map, without `include` or `load`, since no request reads a file");
    }
    Scene scene = loader_.build(overlayScene(served_, overlay));
    if (!scene.errors.empty()) {
        throw StepError(scene.errors.front().code, scene.errors.front().message);
    }
    Words repeatedWarnings;
    try {
        session_ = openScene(loader_, std::move(scene), satchelLanguage(), {{}, options_.scene.actor},
                             repeatedWarnings);
    } catch (const FileError& error) {
        fail(Code::badArgument, "{}", error.what());
    }
    recorder_.restart(overlay);
}

void Server::answer(std::string_view line, std::string& out) {
    try {
        (options_.role == Role::player ? readPlayersRequest : readRequest)(session_.language(), line,
                                                                           request_);
        const Role role = request_.isPlayers ? Role::player : options_.role;

        if (request_.episode) {
            loadEpisode(*request_.episode);
        }
        session_.run(request_.step, role);
        recorder_.record(session_, request_.step, role);
    } catch (const StepError& error) {
        session_.reject(error);
    }

    Value reply = session_.result();
    completeReply(session_, session_.player(), request_, reply);
    appendJson(out, reply);
    out += '\n';
}

Exit serve(const ServeOptions& options) {
    Server server(options);
    Output output;
    LineReader lines(STDIN_FILENO, "standard input", [&] { output.flush(); });
    while (const auto line = lines.next()) {
        server.answer(*line, output.text());
        output.flushIfFull();
    }
    output.flush();
    return Exit::fine;
}

}  // namespace satchel::core::cli

#include "serving/server.hpp"

#include "api/product.hpp"
#include "base/system.hpp"
#include "io/lines.hpp"
#include "io/output.hpp"
#include "serialization/json.hpp"
#include "serving/served_scene.hpp"

namespace satchel::core::cli {

Server::Server(const ServeOptions& options)
    : environment_(openServed(options, Episodes::many)),
      recorder_(options.record, options.scene, environment_) {}

void Server::answer(std::string_view line, std::string& out) {
    const Value reply = environment_.answer(line);
    recorder_.record(environment_);
    appendJson(out, reply);
    out += '\n';
}

Exit serve(const ServeOptions& options) {
    Server server(options);
    Output output;
    LineReader lines(standardInput, "standard input", [&] { output.flush(); });
    while (const auto line = lines.next()) {
        server.answer(*line, output.text());
        output.flushIfFull();
    }
    output.flush();
    return Exit::fine;
}

}  // namespace satchel::core::cli

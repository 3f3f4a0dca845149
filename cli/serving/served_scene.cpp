#include "serving/served_scene.hpp"

#include "base/numbers.hpp"
#include "environment/task_labels.hpp"
#include "io/output.hpp"
#include "session/opening.hpp"
#include "view/result.hpp"

namespace satchel::core::cli {

Environment openServed(const ServeOptions& options, Episodes episodes) {
    Environment environment = openEnvironment(options.scene, options.role, episodes);
    if (const std::string fault = faultOfImpossibleLabel(environment); !fault.empty()) {
        throw FileError(formatted("{}: error: {}", options.scene.path, fault));
    }
    if (!options.isExact) {
        environment.setLooseness(Looseness::loose, Looseness::phrasesOnly);
    }
    if (const Value& script = environment.session().settings().script; !stepsOfScript(script).isEmpty()) {
        complain(
            formatted("{}: warning: the scene's script is skipped; to start where it ends, serve what "
                      "`satchel run {} --snapshot FILE` writes",
                      environment.documents().locate(script.position()), options.scene.path));
    }
    return environment;
}

std::string outcomeText(const Environment& environment) {
    const Session& session = environment.session();
    std::string text;
    appendResultText(text, session.result(), session.valueText(), true);
    if (const std::string& read = environment.lastRequest().read; !read.empty()) {
        text.insert(text.find('\n') + 1, "  read as: " + read + '\n');
    }
    if (session.progress.reward != 0) {
        text += formatted("  reward {}\n", formatNumber(roundToMillionths(session.progress.reward)));
    }
    return text;
}

}  // namespace satchel::core::cli

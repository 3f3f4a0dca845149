#include "base/system.hpp"
#include "commands/commands.hpp"
#include "io/lines.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"
#include "language/parser.hpp"
#include "prompt/bag_panel.hpp"
#include "prompt/completions.hpp"
#include "prompt/line_editor.hpp"
#include "serving/recorder.hpp"
#include "serving/served_scene.hpp"

namespace satchel::core::cli {
namespace {

class Game {
public:
    explicit Game(const ServeOptions& options)
        : environment_(openEnvironment(options.scene, options.role)),
          recorder_(options.record, options.scene, environment_) {
        if (!options.isExact) {
            environment_.setLooseness(Looseness::loose, Looseness::loose);
        }
    }

    Session& session() { return environment_.session(); }

    void showPanelIfChanged() {
        if (Printable panel = drawBagPanel(session().world(), session().player()); panel != panel_) {
            panel_ = std::move(panel);
            print(panel_);
        }
    }

    /// Handles one line, and returns whether to go on.
    bool take(std::string_view line) {
        if (equalsIgnoringCase(trim(line), "quit") || equalsIgnoringCase(trim(line), "exit")) {
            return false;
        }
        if (environment_.step(line).isDone() && environment_.lastRequest().step.verb == nullptr) {
            return true;
        }
        recorder_.record(environment_);
        const std::string text = outcomeText(environment_);
        const std::size_t firstLine = text.find('\n');
        print(paint(text.substr(0, firstLine), session().outcome().isDone() ? Colour::green : Colour::red) +
              text.substr(firstLine));
        showPanelIfChanged();
        const bool isReached = environment_.isDone();
        if (!std::exchange(wasGoalReached_, isReached) && isReached) {
            print(paint("The goal is reached.", Colour::bold) + "\n");
        }
        if (const auto outcome = session().progress.outcome;
            std::exchange(outcome_, outcome) != outcome && outcome) {
            print(paint(formatted("The task has ended: {}.", nameOf(*outcome)), Colour::bold) + "\n");
        }
        return true;
    }

private:
    Environment environment_;
    Recorder recorder_;
    Printable panel_;
    bool wasGoalReached_ = false;
    std::optional<TaskOutcome> outcome_;
};

}  // namespace

Exit play(const ServeOptions& options) {
    Game game(options);
    if (!isTerminal(standardInput) || !isTerminal(standardOutput)) {
        game.showPanelIfChanged();
        LineReader lines(standardInput, "standard input");
        for (auto line = lines.next(); line; line = lines.next()) {
            const bool isPrintable = isUtf8(*line) && !hasControlCharacter(trim(*line));
            print(trim(*line).empty() ? ""
                                      : "> " + (isPrintable ? std::string(trim(*line)) : cite(*line)) + '\n');
            if (!game.take(*line)) {
                break;
            }
        }
        return Exit::fine;
    }
    print(formatted("Type a step, such as look, actions or help. {}.\n", keysOfThePrompt()));
    game.showPanelIfChanged();
    const LineCompleter completer = [&](std::string_view before) {
        return completionsAfter(game.session(), options.role, before);
    };
    for (auto line = promptForLine("> ", completer); line && game.take(*line);) {
        line = promptForLine("> ", completer);
    }
    return Exit::fine;
}

}  // namespace satchel::core::cli

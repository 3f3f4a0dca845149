#include "arguments/options.hpp"

namespace satchel::core::cli {

void addRepeated(CLI::App& command, const std::string& name, Words& values, const std::string& placeholder,
                 const std::string& help) {
    command.add_option(name, values, help)->allow_extra_args(false)->type_name(placeholder);
}

CLI::Option* addText(CLI::App& command, const std::string& name, std::string& text,
                     const std::string& placeholder, const std::string& help) {
    const auto isGiven = [](const std::string& value) { return value.empty() ? "it is empty" : ""; };
    return command.add_option(name, text, help)->type_name(placeholder)->check(CLI::Validator(isGiven, ""));
}

Format formatCalled(const std::string& text, std::string_view choices) {
    constexpr auto names = std::to_array<std::string_view>({"text", "json", "jsonl", "yaml"});
    const auto found = std::find(names.begin(), names.end(), foldCase(text));
    if (found == names.end()) {
        throw UsageError(formatted("--format must be {}, not {}", choices, cite(text)));
    }
    return static_cast<Format>(found - names.begin());
}

void addFormat(CLI::App& command, Format& format) {
    const auto read = [&format](const std::string& text) {
        format = formatCalled(text, "text, json, jsonl or yaml");
    };
    command.add_option_function<std::string>("--format", read, "text (the default), json, jsonl or yaml")
        ->type_name("FORMAT");
}

void addTimeout(CLI::App& command, std::optional<double>& seconds, const std::string& help) {
    const auto read = [&seconds](const std::string& text) {
        seconds = parseNumber(text);
        if (!(seconds > 0.0)) {
            throw UsageError(formatted("--timeout must be a number of seconds above 0, not {}", cite(text)));
        }
    };
    command.add_option_function<std::string>("--timeout", read, help)->type_name("S");
}

void addSeed(CLI::App& command, std::optional<std::int64_t>& seed) {
    const auto read = [&seed](const std::string& text) {
        seed = parseDigits(text);
        if (!seed || *seed > limits::exactWhole) {
            throw UsageError(formatted("--seed must be a whole number from 0 to {}, not {}",
                                       limits::exactWhole, cite(text)));
        }
    };
    command
        .add_option_function<std::string>("--seed", read,
                                          "The seed for loot rolls; by default the scene's seed")
        ->type_name("N");
}

void addWarnings(CLI::App& command, std::optional<Warnings>& warnings) {
    const auto read = [&warnings](const std::string& text) {
        const auto found = std::ranges::find(warningsNames, foldCase(text));
        if (found == warningsNames.end()) {
            throw UsageError(formatted("--warnings must be warn or error, not {}", cite(text)));
        }
        warnings = static_cast<Warnings>(found - warningsNames.begin());
    };
    command
        .add_option_function<std::string>("--warnings", read,
                                          "`warn`, or `error` to treat warnings during loading as errors")
        ->type_name("MODE");
}

void addSceneWithoutSeed(CLI::App& command, SceneOptions& scene) {
    addPositional(command, "SCENE", scene.path, "A scene or a snapshot, in YAML or JSON")->required();
    addText(command, "--load", scene.save, "SAVE", "Apply a save to the scene first");
    addText(command, "--as", scene.actor, "ENTITY",
            "Who takes the steps that name no actor; by default the scene's player");
    addWarnings(command, scene.warnings);
}

void addScene(CLI::App& command, SceneOptions& scene) {
    addSceneWithoutSeed(command, scene);
    addSeed(command, scene.seed);
}

void addShard(CLI::App& command, Shard& shard, const std::string& help) {
    const auto read = [&shard](const std::string& text) {
        const std::vector<std::string_view> parts = splitAt(text, '/');
        const std::int64_t number = parts.size() == 2 ? parseDigits(parts.front()).value_or(0) : 0;
        const std::int64_t of = parts.size() == 2 ? parseDigits(parts.back()).value_or(0) : 0;
        if (number < 1 || number > of) {
            throw UsageError(
                formatted("--shard must be I/N with I from 1 to N, such as 2/4, not {}", cite(text)));
        }
        shard = {static_cast<std::size_t>(number), static_cast<std::size_t>(of)};
    };
    command.add_option_function<std::string>("--shard", read, help)->type_name("I/N");
}

}  // namespace satchel::core::cli

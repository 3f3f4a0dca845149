#include "io/scene_files.hpp"

#include "api/product.hpp"
#include "base/system.hpp"
#include "io/output.hpp"
#include "language/parser.hpp"
#include "scenario/script_run.hpp"

namespace satchel::core::cli {
namespace {

/// Whether the file is a scene that someone wrote, as opposed to a save, a snapshot or a report.
bool isWrittenScene(const std::string& path, bool mayBeARecording) {
    std::error_code isMissing;
    if (!isDocumentPath(path) || !std::filesystem::is_regular_file(path, isMissing)) {
        return false;
    }
    try {
        const Value document = Documents().read(path);
        const auto has = [&](std::string_view key) { return document.find(key) != nullptr; };
        const bool isRecording = mayBeARecording && has("script") && (has("include") || !has("entities"));
        return !document["snapshot"].isTrue() && !isRecording &&
               (has("items") || has("sources") || has("include") || has("script"));
    } catch (const FileError&) {
        return false;
    }
}

}  // namespace

SceneDocument withSeed(SceneDocument document, std::optional<std::int64_t> seed) {
    if (seed) {
        document.keys.set("seed", *seed);
    }
    return document;
}

Session openWithWarnings(SceneLoader& loader, SceneDocument document, const SceneOptions& options) {
    Words warnings;
    try {
        Session session =
            openScene(loader, std::move(document), {options.save, options.actor, options.warnings}, warnings);
        complain(warnings);
        return session;
    } catch (const FileError&) {
        complain(warnings);
        throw;
    } catch (const StepError& error) {
        throw UsageError(formatted("--as: {}", error.what()));
    }
}

Environment openEnvironment(const SceneOptions& options, Role role, Episodes episodes) {
    const auto loader = makeSharedLoader();
    SceneDocument document = withSeed(loader->read(options.path), options.seed);
    // A document is as large as its world, so it is kept only if further episodes need it.
    const SceneDocument kept = episodes == Episodes::many ? document : SceneDocument();
    Environment environment(loader, openWithWarnings(*loader, std::move(document), options), role);
    environment.allowEpisodesOf(kept, {.actor = options.actor, .warnings = options.warnings});
    return environment;
}

TaskOpener openerFor(const std::string& base, const std::string& taskFile) {
    const auto loader = makeSharedLoader();
    return {loader, base.empty() ? SceneDocument() : loader->read(base), taskFile};
}

Exit runOwnScript(Session& session, Documents& documents) {
    std::string unused;
    Transcript silent({.parts = {}}, unused);
    ScriptRun run(session, documents, silent, {.report = [](const std::string& line) { complain(line); }});
    run.runScript(session.settings().script);
    return exitFor(run.finish());
}

bool runOwnScriptForAPlayer(Environment& environment) {
    if (runOwnScript(environment.session(), environment.documents()) == Exit::badInput) {
        return false;
    }
    environment.session().requirePlayer();
    return true;
}

void requireAnotherFile(const Documents& read, const std::string& output, std::string_view option,
                        const std::string& replaced) {
    const auto isOutput = [&](const std::filesystem::path& file) {
        std::error_code eitherIsMissing;
        return !output.empty() && std::filesystem::equivalent(output, file, eitherIsMissing);
    };
    const std::vector<std::filesystem::path> inputs = read.files();
    if (std::any_of(inputs.begin(), inputs.end(), isOutput) && !isOutput(replaced)) {
        throw UsageError(
            formatted("{} would overwrite {}, which is an input; name another file", option, output));
    }
    if (!isOutput(replaced) && isWrittenScene(output, option == "--record")) {
        throw UsageError(
            formatted("{} would overwrite {}, which is a scene; name another file, or delete that one first",
                      option, output));
    }
}

void requireWritableOutput(const Documents& read, const std::string& output, std::string_view option) {
    requireAnotherFile(read, output, option);
    if (!output.empty()) {
        requireWritable(output);
    }
}

}  // namespace satchel::core::cli

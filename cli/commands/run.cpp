#include "base/system.hpp"
#include "briefing/details.hpp"
#include "commands/commands.hpp"
#include "io/changed_files.hpp"
#include "io/output.hpp"
#include "io/script_files.hpp"
#include "scenario/script_run.hpp"

namespace satchel::core::cli {
namespace {

Nodes detailsOfPlayer(Session& session) {
    return detailsOf(session, session.player());
}

void runFile(ScriptRun& run, const std::string& path, Documents& documents, Output& output) {
    if (isDocumentPath(path)) {
        return run.runScript(readScriptDocument(path, documents));
    }
    const auto runLine = [&](std::string_view line, SourcePosition position) {
        run.runLine(line, position);
        output.flushIfFull();
        return !run.hasStopped();
    };
    forEachScriptLine(path, documents, runLine, [&] { output.flush(); });
}

void writeSaveAndSnapshot(const RunOptions& options, Session& session) {
    // Both texts are made before either is written, so that neither is written if one is too large.
    const std::string save = options.save.empty() ? "" : documentText(options.save, session.save());
    const std::string snapshot =
        options.snapshot.empty() ? "" : documentText(options.snapshot, session.snapshot());
    ChangedFiles changed;
    if (!options.save.empty()) {
        replaceFile(options.save, save);
        changed.noteWritten(options.save);
    }
    if (!options.snapshot.empty()) {
        replaceFile(options.snapshot, snapshot);
    }
}

}  // namespace

Exit runScenario(const RunOptions& options) {
    // The environment is deliberately never freed, since freeing a large world takes a while.
    static Environment& environment = *new Environment(openEnvironment(options.scene));
    Session& session = environment.session();
    Documents& documents = environment.documents();
    documents.registerFile(options.script);
    requireAnotherFile(documents, options.save, "--save",
                       options.scene.save.empty() ? session.settings().load : options.scene.save);
    requireAnotherFile(
        documents, options.snapshot, "--snapshot",
        session.settings().isSnapshot && session.settings().include.empty() ? options.scene.path : "");
    for (const std::string& path : {options.save, options.snapshot}) {
        if (!path.empty()) {
            requireWritable(path);
        }
    }
    if (!options.save.empty() && !options.snapshot.empty() && !isStream(options.save) &&
        std::filesystem::weakly_canonical(std::filesystem::absolute(options.save)) ==
            std::filesystem::weakly_canonical(std::filesystem::absolute(options.snapshot))) {
        throw UsageError(formatted("--save and --snapshot both name {}; give each a file", options.save));
    }
    Presentation presentation{.format = options.format,
                              .explains = options.explains,
                              .isBare = options.isBare,
                              .otherTree = options.showsDetails ? detailsOfPlayer : nullptr};
    presentation.parts = options.show.value_or(session.settings().show.value_or(presentation.parts));

    Output output;
    Transcript transcript(presentation, output.text());
    const auto report = [&](const std::string& line) {
        output.flush();
        complain(line);
    };
    ScriptRun run(session, documents, transcript, {options.isStrict, report, [&] { output.flushIfFull(); }});
    run.runScript(session.settings().script);
    try {
        if (!options.script.empty() && !run.hasStopped()) {
            runFile(run, options.script, documents, output);
        }
    } catch (const FileError&) {
        run.finish();
        output.flush();
        throw;
    }
    run.runArguments(options.steps);
    const Exit exit = exitFor(run.finish());
    output.flush();

    if (exit != Exit::badInput) {
        writeSaveAndSnapshot(options, session);
    }
    return exit;
}

}  // namespace satchel::core::cli

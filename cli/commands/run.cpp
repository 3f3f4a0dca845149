#include "base/file_writing.hpp"
#include "commands/commands.hpp"
#include "io/changed_files.hpp"
#include "io/output.hpp"
#include "scenario/script_run.hpp"

namespace satchel::core::cli {
namespace {

void writeSaveAndSnapshot(const RunOptions& options, Session& session) {
    // Both are made first, so that one that is too large stops the other too.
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
    Stage stage(options.scene);
    Session& session = stage.session;
    Documents& documents = stage.loader.documents();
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
    Presentation presentation{
        .format = options.format, .explains = options.explains, .isBare = options.isBare};
    presentation.parts = options.show.value_or(session.settings().show.value_or(presentation.parts));

    Output output;
    Transcript transcript(presentation, output.text());
    const auto report = [&](const std::string& line) {
        output.flush();
        complain(line);
    };
    const auto onPause = [&](bool isAboutToWait) { isAboutToWait ? output.flush() : output.flushIfFull(); };
    ScriptRun run(session, documents, transcript, {options.isStrict, report, onPause});
    run.runScript(session.settings().script);
    try {
        if (!options.script.empty()) {
            run.runFile(options.script);
        }
    } catch (const FileError&) {
        run.finish();
        output.flush();
        throw;
    }
    run.runArguments(options.steps);
    const Exit exit = run.finish();
    output.flush();

    if (exit != Exit::badInput) {
        writeSaveAndSnapshot(options, session);
    }
    return exit;
}

}  // namespace satchel::core::cli

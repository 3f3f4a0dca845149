#include "commands/commands.hpp"
#include "io/output.hpp"
#include "scenario/script_run.hpp"

namespace satchel::cli {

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

    if (exit != Exit::badInput && !options.save.empty()) {
        writeDocument(options.save, session.save());
    }
    if (exit != Exit::badInput && !options.snapshot.empty()) {
        writeDocument(options.snapshot, session.snapshot());
    }
    return exit;
}

}  // namespace satchel::cli

#include "api/product.hpp"
#include "base/system.hpp"
#include "commands/commands.hpp"
#include "io/output.hpp"
#include "language/parser.hpp"
#include "serialization/json.hpp"
#include "view/result.hpp"

namespace satchel::core::cli {
namespace {

Step parseLastingStep(const Language& language, const std::string& text) {
    Step step = parseTextOrJsonStep(language, text);
    if (step.verb != nullptr && step.innermost().verb->traits.needsHistory) {
        fail(Code::notAllowed,
             "undo, reset and checkpoints do not outlive a process; copy the snapshot file to keep a state");
    }
    return step;
}

std::string replyText(const Session& session, Format format) {
    const Value result = session.result();
    if (format != Format::text) {
        return formatData(format == Format::yaml ? Value::list().push(result) : result, format);
    }
    if (const Value* value = result.find("value")) {
        const std::string text = value->isText() ? value->text() : toJson(*value);
        return text.ends_with('\n') ? text : text + '\n';
    }
    std::string text;
    appendResultText(text, result, "", false);
    return outdented(text);
}

/// A false `has` and a refused `can` count as failures too, so that a shell's `if` can test them.
bool isAnswerNo(const Outcome& outcome, const Step& step) {
    return outcome.value && step.innermost().verb->traits.answersYesOrNo &&
           !(outcome.value->isMap() ? (*outcome.value)["ok"] : *outcome.value).isTrue();
}

/// A file that cannot be replaced needs no lock, and can still be used to answer questions.
FileLock lockIfWritable(const std::string& path) {
    std::error_code readingReportsIt;
    const bool isWritable = std::filesystem::is_regular_file(path, readingReportsIt) && !isReadOnly(path);
    return isWritable ? lockFile(path) : nullptr;
}

/// Saves the steps before printing their replies, and restores the file if the replies cannot be printed.
void keepAndReport(const std::string& path, std::string_view before, std::string_view after,
                   std::string_view replies) {
    if (!std::filesystem::is_regular_file(path)) {
        throw UsageError(formatted("{} is not a regular file, and do changes its file in place", path));
    }
    // A snapshot whose path names a file descriptor is replaced like any other snapshot.
    const std::filesystem::path file =
        isStream(path) ? std::filesystem::canonical(path).generic_string() : path;
    // The lock is held to the end, so that no other call builds on steps that may yet be undone.
    const FileLock lock = replaceFile(file, after);
    try {
        print(replies);
    } catch (const FileError& lostOutput) {
        try {
            replaceFile(file, before);
        } catch (const FileError& notRestored) {
            throw FileError(
                formatted("{}\nsatchel: {} was written, and the change is kept, as this failed too:\n{}",
                          lostOutput.what(), path, notRestored.what()));
        }
        throw;
    }
}

}  // namespace

Exit doSteps(const DoOptions& options) {
    const std::string& path = options.scene.path;
    if (options.words.empty() == options.steps.empty()) {
        throw UsageError(
            "do takes one step, as in `satchel do world.json add potion 3`, or several, each after -e");
    }
    const FileLock lock = lockIfWritable(path);
    const std::string before = readDocumentText(path);
    const auto loader = makeSharedLoader();
    const Value document = loader->documents().parse(before, path);
    if (!document["snapshot"].isTrue()) {
        throw UsageError(
            formatted("{0} is not a snapshot, and do changes its file in place; make one with `satchel run "
                      "{0} --snapshot world.json`",
                      path));
    }
    Environment environment(
        loader,
        openWithWarnings(*loader, withSeed(loader->resolve(document, path), options.scene.seed),
                         options.scene),
        Role::author);
    const Session& session = environment.session();

    std::string replies;
    bool hasChanged = false;
    for (const std::string& text :
         options.steps.empty() ? Words{joinWith(options.words, " ")} : options.steps) {
        const Outcome& outcome =
            environment.stepBy([&](const Language& language) { return parseLastingStep(language, text); });
        const bool isFailure = !outcome.isDone() || isAnswerNo(outcome, environment.lastRequest().step);
        if (isFailure) {
            // The earlier steps are not kept, so their replies are not printed.
            print(outcome.isDone() || options.format != Format::text ? replyText(session, options.format)
                                                                     : "");
            if (!outcome.isDone()) {
                complain(formatted("satchel: {} {}: {}",
                                   outcome.status == Status::error ? "error" : "refused", outcome.reason(),
                                   outcome.message));
            }
            return outcome.status == Status::error ? Exit::badInput : Exit::checkFailed;
        }
        replies += replyText(session, options.format);
        hasChanged = hasChanged || session.hasChangedWorld();
    }
    if (session.timeline().isInTransaction()) {
        throw UsageError(
            "a transaction does not outlive a process; give all its steps to one call, each after -e");
    }
    if (session.sentSteps && !session.sentSteps->isEmpty()) {
        throw UsageError(
            "a queued step does not outlive a process; give `send` and `sync` to one call, each after -e");
    }
    if (hasChanged) {
        keepAndReport(path, before, documentText(path, session.snapshot()), replies);
    } else {
        print(replies);
    }
    return Exit::fine;
}

}  // namespace satchel::core::cli

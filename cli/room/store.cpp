#include "room/store.hpp"

#include <sys/file.h>
#include <unistd.h>

#include "base/system.hpp"
#include "io/output.hpp"
#include "serialization/json.hpp"
#include "session/opening.hpp"

namespace satchel::core::cli {

namespace {

bool isWholeJson(std::string_view line) {
    try {
        return parseJson(line, 0, 2 * limits::nesting).isMap();
    } catch (const StepError&) {
        return false;
    }
}

}  // namespace

Store::Store(const std::filesystem::path& folder, Session& session, Documents& documents,
             std::optional<Warnings> warnings)
    : path_(folder / "room.jsonl"), ledger_(session) {
    makeFolders(folder);
    // NFS can lock only a file that is open for writing, so the folder itself cannot be locked.
    lock_ = openFile(folder / ".lock", Access::append);
    if (::flock(lock_.number(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) {
            failOnFile(folder, "lock");
        }
        throw UsageError(formatted("another room keeps its saves in {}", folder.string()));
    }
    const std::string text =
        std::filesystem::exists(path_) ? readFile(path_, std::numeric_limits<std::size_t>::max() / 2) : "";
    // A kill can cut the last line short, and that entry was then never acknowledged. The first line is
    // written atomically, so damage to it is an error.
    const std::size_t lastBreak = text.rfind('\n');
    std::vector<std::string_view> lines = splitAt(std::string_view(text).substr(0, lastBreak), '\n');
    // A whole entry counts even without its line break, which an editor may have removed.
    if (lastBreak != std::string::npos && isWholeJson(text.substr(lastBreak + 1))) {
        lines.push_back(std::string_view(text).substr(lastBreak + 1));
    }
    SourcePosition position{documents.registerFile(path_), 0, 1};
    try {
        for (const std::string_view line : lines) {
            ++position.line;
            ledger_.fold(parseJson(line, position.file, 2 * limits::nesting));
        }
        Words warned;
        reportWarnings(documents, ledger_.applyTo(session), warnings ? warnings : session.settings().warnings,
                       warned);
        complain(warned);
    } catch (const StepError& error) {
        documents.rethrow({position, error.what()});
    }
}

void Store::compact() {
    const std::string line = toJson(ledger_.whole()) + '\n';
    replaceFile(path_, line);
    file_ = openFile(path_, Access::append);
    bytes_ = line.size();
    compactAt_ = 4 * bytes_ + 4 * limits::mebibyte;
}

void Store::commit(const Touched& touched) {
    const Value entry = ledger_.record(touched);
    if (bytes_ >= compactAt_) {
        compact();
    } else if (!entry.isNull()) {
        const std::string line = toJson(entry) + '\n';
        writeAll(file_.number(), line, path_);
        if (::fdatasync(file_.number()) != 0) {
            failOnFile(path_, "write");
        }
        bytes_ += line.size();
    }
}

}  // namespace satchel::core::cli

#include "evaluation/task_file.hpp"

#include "base/keyed_dice.hpp"
#include "base/system.hpp"
#include "environment/task_labels.hpp"
#include "evaluation/result_file.hpp"
#include "io/output.hpp"
#include "serialization/json.hpp"

namespace satchel::core::cli {
namespace {

std::uint64_t hashOfId(std::string_view id) {
    return KeyedDice(id).next();
}

/// Returns no descriptor for standard input.
Descriptor openTaskLines(const std::string& path) {
    if (isSingleTask(path)) {
        Descriptor file = openScratchFile();
        writeAll(file.number(), "{}\n", "a temporary file");
        seekTo(file.number(), 0);
        return file;
    }
    return path == "-" ? Descriptor() : openFile(path, Access::read);
}

}  // namespace

TaskFile::TaskFile(const std::string& path, const TaskOpener& opener, Shard shard, std::size_t repeats)
    : name_(path == "-" ? "standard input" : path),
      opener_(opener),
      fileNumber_(opener.documents().registerFile(name_)),
      repeats_(repeats) {
    Descriptor source = openTaskLines(path);
    // The tasks are read twice, which a stream does not allow.
    const bool needsCopy = path == "-" || isStream(path);
    file_ = needsCopy ? openScratchFile() : Descriptor();
    LineReader lines(path == "-" ? standardInput : source.number(), name_);
    bool hasWarned = false;
    bool hasStalePlan = false;
    for (std::uint32_t line = 1; const std::optional<std::string_view> text = lines.next(); ++line) {
        if (needsCopy) {
            writeAll(file_.number(), std::string(*text) + '\n', "a temporary file");
        }
        if (trim(*text).empty()) {
            continue;
        }
        if (entries_.size() == limits::tasksInAFile) {
            opener_.documents().rethrow(
                {{fileNumber_, line, 1},
                 formatted("the file passes the limit of {} tasks", limits::tasksInAFile)});
        }
        Words warnings;
        Task task = open(*text, line, warnings);
        entries_.push_back(
            {hashOfId(task.play.task), task.hash, line, entries_.size() % shard.of == shard.number - 1});
        isToBePlayed_.resize((line - 1) * repeats);
        isToBePlayed_.resize(line * repeats, entries_.back().isInShard);
        // Warnings are printed only once, since most are the same for every task.
        if (!warnings.empty() && !std::exchange(hasWarned, true)) {
            complain(warnings);
        }
        if (const std::string fault = faultOfImpossibleLabel(task.environment); !fault.empty()) {
            opener_.documents().rethrow({{fileNumber_, line, 1}, fault});
        }
        if (!hasStalePlan && !planWins(task.environment)) {
            hasStalePlan = true;
            complain(formatted("{}:{}: warning: {}", name_, line, stalePlanWarning));
        }
    }
    if (entries_.empty()) {
        throw FileError(name_ + ": error: there is no task in it; `satchel tasks` makes some");
    }
    std::ranges::stable_sort(entries_, {}, &Entry::idHash);
    rejectRepeatedIds();
    if (!needsCopy) {
        file_ = std::move(source);
    }
    seekTo(file_.number(), 0);
}

TaskFile::Task TaskFile::open(std::string_view text, std::uint32_t line, Words& warnings) const {
    const SourcePosition position{fileNumber_, line, 1};
    try {
        if (text.size() > limits::requestBytes) {
            failAt(position, "a task's line passes the limit of {} MiB; put what tasks share in a base scene",
                   limits::requestBytes / limits::mebibyte);
        }
        const Value scene = parseJson(text, fileNumber_, limits::nesting, line);
        Environment environment = opener_.open(scene, warnings);
        const ResultHash hash = hasher_.hashOf(opener_.sceneOf(scene).keys, environment);
        return {{opener_.idOf(scene, line)}, std::move(environment), hash};
    } catch (const DocumentError& error) {
        const bool isSpread = trim(text) == "{" || trim(text) == "[";
        opener_.documents().rethrow(
            {error.position(), formatted("{}{}", error.what(),
                                         isSpread ? "; a task file has one whole scene on each line" : "")});
    } catch (const FileError& error) {
        // The fault may lie in the base, and show only with this task.
        const std::string place = formatted("{}:{}:", name_, line);
        throw FileError(std::string_view(error.what()).find(place) != std::string_view::npos
                            ? error.what()
                            : formatted("{}\n{} error: that is in this task", error.what(), place));
    }
}

void TaskFile::rejectRepeatedIds() const {
    const auto first = std::ranges::adjacent_find(entries_, {}, &Entry::idHash);
    if (first != entries_.end()) {
        opener_.documents().rethrow(
            {{fileNumber_, (first + 1)->line, 1},
             formatted("task.id: line {} has this id too, and results are kept by id", first->line)});
    }
}

const TaskFile::Entry* TaskFile::find(std::string_view id) const {
    const auto found = std::ranges::lower_bound(entries_, hashOfId(id), {}, &Entry::idHash);
    return found != entries_.end() && found->idHash == hashOfId(id) ? &*found : nullptr;
}

void TaskFile::requireSameTask(const TaskResult& result, const Entry& entry, std::string_view advice) const {
    if (result.taskHash && result.taskHash != entry.hash) {
        throw ResultMismatch(
            formatted("this result is of another task {} than the one at {}:{}, or its scene has changed; {}",
                      cite(result.id), name_, entry.line, advice));
    }
}

std::size_t TaskFile::countPlays() const {
    return repeats_ * static_cast<std::size_t>(std::ranges::count(entries_, true, &Entry::isInShard));
}

bool TaskFile::markDone(const Entry& entry, std::size_t repeat) {
    const std::size_t play = (entry.line - 1) * repeats_ + repeat - 1;
    if (repeat > repeats_ || !isToBePlayed_[play]) {
        return false;
    }
    isToBePlayed_[play] = false;
    return true;
}

std::optional<TaskFile::Task> TaskFile::next() {
    std::unique_lock lock(mutex_);
    if (!lines_) {
        lines_.emplace(file_.number(), name_);
    }
    while (nextPlay_ < isToBePlayed_.size() && !isToBePlayed_[nextPlay_]) {
        ++nextPlay_;
    }
    if (nextPlay_ == isToBePlayed_.size()) {
        return std::nullopt;
    }
    const std::size_t play = nextPlay_++;
    for (; line_ <= play / repeats_; ++line_) {
        text_ = lines_->next().value_or("");
    }
    const std::string text = text_;
    const std::uint32_t line = line_;
    lock.unlock();
    Words repeatedWarnings;
    Task task = open(text, line, repeatedWarnings);
    task.play.repeat = play % repeats_ + 1;
    return task;
}

TaskOpener openerForTaskFile(const std::string& tasks, const std::string& base) {
    if (isSingleTask(tasks) && !base.empty()) {
        throw UsageError("a task in YAML takes no --scene; name its base under `include`");
    }
    return openerFor(isSingleTask(tasks) ? tasks : base, tasks);
}

}  // namespace satchel::core::cli

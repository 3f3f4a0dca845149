#include "scenes/task_settings.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace satchel::core {
namespace {

Words holesOf(std::string_view text) {
    Words holes;
    for (const std::string_view word : splitAtBlanks(text)) {
        if (isHole(word)) {
            holes.emplace_back(word);
        }
    }
    return holes;
}

/// The error message for a phrase, or an empty string if the phrase is valid.
std::string faultOfPhrase(std::string_view pattern, std::string_view step) {
    Words holes = holesOf(pattern);
    if (holes.size() == splitAtBlanks(pattern).size()) {
        return "needs a word that is not in capitals, since those are holes";
    }
    if (holes.size() > limits::phraseHoles || splitAtBlanks(pattern).size() > limits::looseWords) {
        return formatted("passes the limit of {} holes or of {} words", limits::phraseHoles,
                         limits::looseWords);
    }
    if (trim(step).empty()) {
        return "needs the step that it stands for";
    }
    for (const std::string& hole : holesOf(step)) {
        if (!contains(holes, hole)) {
            return formatted("has no hole {} for its step; write a name in lower case{}", hole,
                             didYouMean(hole, holes));
        }
    }
    std::ranges::sort(holes);
    const auto twice = std::ranges::adjacent_find(holes);
    return twice == holes.end() ? "" : formatted("has the hole {} twice", *twice);
}

}  // namespace

bool isHole(std::string_view word) {
    const std::size_t capitals = std::min(word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_"), word.size());
    const bool isCapitals = word.find_first_not_of("0123456789", capitals) == std::string_view::npos;
    return capitals > 0 && isCapitals;
}

void checkTaskSettings(Reader& reader, const Value& scene) {
    const Value& task = scene["task"];
    if (const Member* key = scene.findMember("task"); key != nullptr && scene["goal"].isNull()) {
        reader.error(key->keyPosition(), "task: needs a `goal` beside it, at the top of the scene");
    }
    if (task["impossible"].isTrue() && (!task["plan"].elements().empty() || !task["optimal"].isNull())) {
        reader.error(task["impossible"].position(), "task.impossible: excludes `plan` and `optimal`");
    }
    if (scene["phrases"].members().size() > limits::phrases) {
        reader.error(scene["phrases"].position(),
                     formatted("phrases: pass the limit of {}", limits::phrases));
    }
    for (const Member& phrase : scene["phrases"].members()) {
        if (const std::string fault = faultOfPhrase(phrase.key, phrase.value.text()); !fault.empty()) {
            reader.error(phrase.keyPosition(), formatted("phrases: {} {}", cite(phrase.key), fault));
        }
    }
}

}  // namespace satchel::core

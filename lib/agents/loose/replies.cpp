#include "loose/replies.hpp"

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view fence = "```";

struct Tags {
    std::string_view opening;
    std::string_view closing;
};

constexpr auto thoughtTags = std::to_array<Tags>({
    {"<think>", "</think>"},
    {"<thinking>", "</thinking>"},
    {"<thought>", "</thought>"},
    {"<reasoning>", "</reasoning>"},
    {"<scratchpad>", "</scratchpad>"},
    {"[think]", "[/think]"},
    {"<|begin_of_thought|>", "<|end_of_thought|>"},
    {"<|channel|>analysis", "<|channel|>final<|message|>"},
});

/// Tags that may enclose other tags come first.
constexpr auto answerTags = std::to_array<Tags>({
    {"<|begin_of_solution|>", "<|end_of_solution|>"},
    {"<final_answer>", "</final_answer>"},
    {"<answer>", "</answer>"},
    {"<|begin_of_box|>", "<|end_of_box|>"},
    {"<action>", "</action>"},
    {"<command>", "</command>"},
});

/// These words serve both as labels and as JSON keys. Only the first one that a reply uses counts.
constexpr auto commandLabels = std::to_array<std::string_view>({"action", "answer", "command", "step"});

bool isSameLetter(char letter, char lowered) {
    return toLowerAscii(letter) == lowered;
}

/// `lowered` is in lower case.
std::size_t findIgnoringCase(std::string_view text, std::string_view lowered, std::size_t from = 0) {
    const auto found = std::search(text.begin() + static_cast<std::ptrdiff_t>(from), text.end(),
                                   lowered.begin(), lowered.end(), isSameLetter);
    return found == text.end() ? nowhere : static_cast<std::size_t>(found - text.begin());
}

/// Removes the thoughts between these tags. Either tag may be missing: a chat template may have written the
/// opening tag, and a token limit may have cut off the closing tag.
std::string withoutThoughts(std::string_view text, const Tags& tags) {
    std::string kept;
    while (true) {
        const std::size_t end = findIgnoringCase(text, tags.closing);
        const std::size_t start = findIgnoringCase(text.substr(0, end), tags.opening);
        if (end == nowhere) {
            return kept.append(text.substr(0, start));
        }
        if (start == nowhere) {
            kept.clear();
        } else {
            kept.append(text.substr(0, start)).append("\n");
        }
        text.remove_prefix(end + tags.closing.size());
    }
}

/// Returns the last block between these tags, or the whole text if there is no such block. A stop sequence
/// may have removed the closing tag.
std::string_view lastBlockOf(std::string_view text, const Tags& tags) {
    const auto opening =
        std::find_end(text.begin(), text.end(), tags.opening.begin(), tags.opening.end(), isSameLetter);
    if (opening == text.end()) {
        return text;
    }
    const std::string_view rest(opening + std::ssize(tags.opening), text.end());
    return rest.substr(0, findIgnoringCase(rest, tags.closing));
}

/// The inside of the last code fence, without the name of its language.
std::optional<std::string_view> lastFenceOf(std::string_view text) {
    const std::size_t end = text.rfind(fence);
    const std::size_t start = end == nowhere ? nowhere : text.substr(0, end).rfind(fence);
    if (start == nowhere) {
        return std::nullopt;
    }
    const std::string_view inside = text.substr(0, end).substr(start + fence.size());
    const std::size_t lineEnd = inside.find_first_of(" \n");
    const bool namesLanguage =
        lineEnd != nowhere && inside[lineEnd] == '\n' && !trim(inside.substr(lineEnd)).empty();
    return trim(namesLanguage ? inside.substr(lineEnd) : inside);
}

/// The text up to the brace that closes a box, without TeX's macros, braces and escapes.
std::string plainTextOfBox(std::string_view tex) {
    std::string plain;
    int depth = 0;
    for (std::size_t at = 0; at < tex.size() && depth >= 0; ++at) {
        if (tex[at] == '{' || tex[at] == '}') {
            depth += tex[at] == '{' ? 1 : -1;
        } else if (tex[at] != '\\' || at + 1 == tex.size()) {
            plain += tex[at] == '~' ? ' ' : tex[at];
        } else if (!isAsciiLetter(tex[++at])) {
            plain += contains(std::string_view(",;:\\"), tex[at]) ? ' ' : tex[at];
        } else {
            while (at + 1 < tex.size() && isAsciiLetter(tex[at + 1])) {
                ++at;
            }
        }
    }
    return plain;
}

std::optional<std::string> commandInJson(std::string_view text) {
    if (!text.starts_with('{')) {
        return std::nullopt;
    }
    try {
        const Value object = parseJson(text);
        for (const std::string_view label : commandLabels) {
            for (const Member& member : object.members()) {
                if (equalsIgnoringCase(member.key, label) && member.value.isText()) {
                    return member.value.text();
                }
            }
        }
        return std::nullopt;
    } catch (const DocumentError&) {
        return std::nullopt;
    }
}

/// Judges from the preceding text whether a word is a label. In `my last action: ...`, `action` is not a
/// label.
bool standsOut(std::string_view before, char firstLetter) {
    if (!before.empty() && isAsciiLetter(before.back())) {
        return false;
    }
    before = before.substr(0, before.find_last_not_of(" \t*_#>-`") + 1);
    const auto follows = [&](std::string_view word) {
        return before.size() >= word.size() &&
               equalsIgnoringCase(before.substr(before.size() - word.size()), word);
    };
    if (follows("last") || follows("previous")) {
        return false;
    }
    return firstLetter != toLowerAscii(firstLetter) || before.empty() ||
           contains(std::string_view("\n.!?"), before.back()) || before.ends_with("Final") ||
           before.ends_with("Next");
}

/// Returns the end of a label whose word ends at `at`. The label may be `Action:`, `**Action 3**:` or a
/// heading such as `# Action`.
std::size_t endOfLabel(std::string_view text, std::size_t start, std::size_t at, bool mayHaveNumber) {
    const std::size_t end = text.find_first_not_of(mayHaveNumber ? " *_\r0123456789" : " *_\r", at);
    if (end == nowhere) {
        return nowhere;
    }
    const std::string_view before = text.substr(0, start);
    const bool isHeading = text[end] == '\n' && (before.ends_with("# ") || before.ends_with("**"));
    return text[end] == ':' || isHeading ? end + 1 : nowhere;
}

/// The first line that has more than markup.
std::string_view firstLineOf(std::string_view text) {
    for (const std::string_view part : splitAt(text, '\n')) {
        const std::string_view line = trim(part);
        const bool opensFence = line.starts_with(fence) && line.find(fence, fence.size()) == nowhere;
        if (!opensFence && line.find_first_not_of("*_ ") != nowhere) {
            return line;
        }
    }
    return {};
}

std::vector<Candidate> candidatesAfter(std::string_view label, std::string_view text) {
    std::vector<Candidate> candidates;
    std::size_t previousEnd = nowhere;
    const auto addUpTo = [&](std::size_t end) {
        if (previousEnd != nowhere) {
            candidates.push_back({std::string(firstLineOf(text.substr(0, end).substr(previousEnd))),
                                  Candidate::Source::label});
        }
    };
    for (std::size_t at = findIgnoringCase(text, label); at != nowhere;
         at = findIgnoringCase(text, label, at + 1)) {
        // `Step 1:` numbers a thought more often than a command.
        const std::size_t end = endOfLabel(text, at, at + label.size(), label == commandLabels.front());
        if (end != nowhere && standsOut(text.substr(0, at), text[at])) {
            addUpTo(at);
            previousEnd = end;
        }
    }
    addUpTo(text.size());
    return candidates;
}

std::vector<Candidate> linesOf(std::string_view text) {
    std::vector<Candidate> lines;
    for (const std::string_view line : splitAt(text, '\n')) {
        if (!trim(line).empty()) {
            lines.push_back({std::string(trim(line)), Candidate::Source::innerLine});
        }
    }
    if (!lines.empty()) {
        lines.front().source = lines.back().source = Candidate::Source::outerLine;
    }
    return lines;
}

/// Returns the reply without its thoughts or, if blocks are marked as the answer, the last such block.
std::string answerIn(std::string_view reply) {
    std::string text(reply);
    for (const Tags& tags : thoughtTags) {
        text = withoutThoughts(text, tags);
    }
    std::string_view answer = text;
    for (const Tags& tags : answerTags) {
        answer = lastBlockOf(answer, tags);
    }
    constexpr std::string_view box = "\\boxed{";
    const std::size_t at = answer.rfind(box);
    // A box before `Action:` is part of the thought.
    if (at != nowhere && candidatesAfter(commandLabels.front(), answer.substr(at + box.size())).empty()) {
        return std::string(trim(plainTextOfBox(answer.substr(at + box.size()))));
    }
    return std::string(trim(answer));
}

/// Removes a bullet, or a number such as `12.`, `3)` or `Step 4:`, from the start of a line.
std::string_view withoutListMarker(std::string_view line) {
    for (const std::string_view bullet : {"- ", "* ", "+ ", "• "}) {
        if (line.starts_with(bullet)) {
            line = trim(line.substr(bullet.size()));
        }
    }
    constexpr std::string_view word = "step ";
    const std::size_t digits = equalsIgnoringCase(line.substr(0, word.size()), word) ? word.size() : 0;
    const std::size_t end = line.find_first_not_of("0123456789", digits);
    const bool isNumbered = end != nowhere && end > digits && contains(std::string_view(".):"), line[end]);
    return isNumbered ? trim(line.substr(end + 1)) : line;
}

}  // namespace

std::vector<std::string> planIn(std::string_view reply) {
    const std::string answer = answerIn(reply);
    std::vector<std::string> steps;
    for (const std::string_view line : splitAt(lastFenceOf(answer).value_or(answer), '\n')) {
        if (const std::string_view step = withoutListMarker(trim(line)); !step.empty()) {
            steps.emplace_back(step);
        }
    }
    return steps;
}

std::optional<std::vector<Candidate>> candidatesIn(std::string_view reply) {
    reply = trim(reply);
    if (reply.find_first_of(":<[`\\\n") == nowhere) {
        return std::nullopt;
    }
    const std::string answer = commandInJson(reply) ? std::string(reply) : answerIn(reply);
    const std::string_view code = lastFenceOf(answer).value_or(answer);
    for (const std::string_view json : {std::string_view(answer), code}) {
        if (const std::optional<std::string> command = commandInJson(json)) {
            return candidatesIn(*command).value_or(linesOf(*command));
        }
    }
    for (const std::string_view label : commandLabels) {
        if (std::vector<Candidate> labelled = candidatesAfter(label, answer); !labelled.empty()) {
            return labelled;
        }
    }
    const bool isPlainLine = code == reply && reply.find('\n') == nowhere;
    return isPlainLine ? std::nullopt : std::optional(linesOf(code));
}

}  // namespace satchel::core

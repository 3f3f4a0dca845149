#include "language/verb.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "language/wordings.hpp"
#include "model/name_quoting.hpp"
#include "schema/record_reading.hpp"

namespace satchel::core {
namespace {

struct Placeholder {
    std::string_view written;
    Parameter::Kind kind;
    /// The key in the JSON form, if it is not just the placeholder in lower case.
    std::string_view name = {};
    int least = 1;
    int most = 0;
};

using ParameterKind = Parameter::Kind;

/// Any other placeholder is a name, which may run over several words.
constexpr auto placeholders = std::to_array<Placeholder>({
    {"COUNT", ParameterKind::whole, "", 1, limits::count},
    {"TIMES", ParameterKind::whole, "", 1, limits::craftBatch},
    {"SIZE", ParameterKind::whole, "count", 0, limits::bagSlots},
    {"INDEX", ParameterKind::whole, "", 0, limits::count},
    {"AMOUNT", ParameterKind::number},
    {"COINS", ParameterKind::number},
    {"SECONDS", ParameterKind::number},
    {"X", ParameterKind::number},
    {"Y", ParameterKind::number},
    {"Z", ParameterKind::number},
    {"BOOL", ParameterKind::flag},
    {"JSON", ParameterKind::json, "with"},
    {"VALUE", ParameterKind::value},
    {"TEXT", ParameterKind::text},
    {"CONDITION", ParameterKind::condition},
    {"STEP", ParameterKind::step, "then"},
    {"ID", ParameterKind::word, "entity"},
    {"VERB", ParameterKind::word, "topic"},
    {"NAME", ParameterKind::word},
    {"REASON", ParameterKind::word},
    {"STAT", ParameterKind::word},
    {"TABLE", ParameterKind::name},
    {"COMPONENT", ParameterKind::word},
    {"ENCHANTMENT", ParameterKind::word},
    {"ENTITY.COMPONENT.FIELD", ParameterKind::word, "field"},
});

/// Whether `written` could be a typo for `verb`. Short words often differ by only one letter, so `talk` is
/// not a typo for `walk`, nor `heat` for `heal`.
bool couldBeSlipFor(std::string_view written, std::string_view verb) {
    constexpr std::size_t longestShortWord = 4;
    const bool isAnotherWord = written.size() == verb.size() && written.size() <= longestShortWord &&
                               !std::ranges::is_permutation(written, verb);
    return !isAnotherWord && (written.starts_with(verb.front()) || written.size() > longestShortWord + 1);
}

bool isLowerCase(std::string_view word) {
    return word.front() >= 'a' && word.front() <= 'z';
}

Parameter parameterFor(std::string_view placeholder, Parameter::Form form, std::string_view name,
                       bool isRequired) {
    const auto found = std::find_if(placeholders.begin(), placeholders.end(),
                                    [&](const Placeholder& known) { return known.written == placeholder; });
    const Placeholder known =
        found == placeholders.end() ? Placeholder{placeholder, ParameterKind::name} : *found;
    if (name.empty()) {
        name = placeholder.find('|') != std::string_view::npos ? "what" : known.name;
    }
    return {foldCase(name.empty() ? placeholder : name),
            form,
            known.kind,
            placeholder,
            isRequired,
            false,
            0,
            known.least,
            known.most};
}

/// Reads the parameters from a usage such as `add ITEM [COUNT] [to CONTAINER|SLOT] [data=JSON]
/// [exact|partial]`. Where the usage offers a choice (`ITEM|tag=TAG`, `in|on`, or a lone `|` between forms),
/// the verb's handler validates the choice.
std::vector<Parameter> readParameters(std::string_view usage) {
    using Form = Parameter::Form;
    std::vector<Parameter> parameters;
    const std::vector<std::string_view> words = splitAt(usage, ' ');
    const bool hasForms = contains(words, "|");
    std::string_view keywords;
    bool isOptional = false;
    for (std::string_view word : std::span(words).subspan(1)) {
        isOptional = isOptional || word.starts_with('[');
        const bool isRequired = !isOptional && !hasForms;
        const bool isClosed = word.ends_with(']');
        word = word.substr(word.starts_with('[') ? 1 : 0);
        word.remove_suffix(isClosed ? 1 : 0);
        if (const std::size_t equals = word.find('='); equals != std::string_view::npos) {
            const std::size_t bar = word.rfind('|', equals);
            if (bar != std::string_view::npos) {
                parameters.push_back(parameterFor(word.substr(0, bar), Form::positional, "", false));
            }
            parameters.push_back(parameterFor(word.substr(equals + 1), Form::named,
                                              word.substr(bar + 1, equals - bar - 1), false));
            parameters.back().replacesPrevious = bar != std::string_view::npos;
        } else if (isLowerCase(word) && isClosed) {
            for (const std::string_view flag : splitAt(word, '|')) {
                parameters.push_back(parameterFor("BOOL", Form::flag, flag, false));
            }
        } else if (isLowerCase(word)) {
            keywords = word;
        } else if (!keywords.empty()) {
            const std::vector<std::string_view> choices = splitAt(std::exchange(keywords, {}), '|');
            for (const std::string_view keyword : choices) {
                parameters.push_back(
                    parameterFor(word, Form::afterKeyword, keyword, isRequired && choices.size() == 1));
            }
        } else if (word != "|") {
            parameters.push_back(parameterFor(word, Form::positional, "", isRequired));
        }
        isOptional = isOptional && !isClosed;
    }
    return parameters;
}

bool answersTo(const Parameter& parameter, std::string_view key) {
    const auto isKey = [&](std::string_view word) { return equalsIgnoringCase(word, key); };
    const std::vector<std::string_view> choices = splitAt(parameter.placeholder, '|');
    const bool isStack = contains(choices, "STACK") && (isKey("item") || isKey("slot") || isKey("from"));
    return isStack || std::any_of(choices.begin(), choices.end(), isKey) ||
           (isKey("what") && parameter.form == Parameter::Form::positional) ||
           (isKey("target") && parameter.name == "on") ||
           (isKey("slots") && parameter.placeholder == "SIZE") ||
           (isKey("path") && parameter.name == "field");
}

}  // namespace

Verb::Verb(const VerbRow& row, std::string_view groupName, const Language& owner)
    : VerbRow(row),
      language(&owner),
      name(usage.substr(0, usage.find(' '))),
      group(groupName),
      parameters(readParameters(usage)) {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        parameters[index].bit = 1U << index;
        requiredBits |= parameters[index].isRequired ? parameters[index].bit : 0;
    }
}

void Verb::requireForPlayers() const {
    if (!isForPlayers()) {
        fail(Code::notAllowed, "{} is for a scene's author; `help` lists what a player can do", name);
    }
}

const Parameter* Verb::findParameter(std::string_view key, std::uint32_t given) const {
    auto found = std::find_if(parameters.begin(), parameters.end(), [&](const Parameter& parameter) {
        return equalsIgnoringCase(parameter.name, key);
    });
    for (const std::uint32_t passedOver : {given, 0U}) {
        if (found == parameters.end()) {
            found = std::find_if(parameters.begin(), parameters.end(), [&](const Parameter& parameter) {
                return (parameter.bit & passedOver) == 0 && answersTo(parameter, key);
            });
        }
    }
    return found == parameters.end() ? nullptr : &*found;
}

const Parameter* Verb::findKeyword(std::string_view word) const {
    if (word.empty() || word.front() <= '9') {
        return nullptr;
    }
    for (const Parameter& parameter : parameters) {
        const bool isKeyword =
            parameter.form == Parameter::Form::afterKeyword || parameter.form == Parameter::Form::flag;
        if (isKeyword && equalsIgnoringCase(parameter.name, word)) {
            return &parameter;
        }
    }
    return nullptr;
}

Language::Language(std::span<const VerbGroup> groups, SolvableTest solvableTest) : isSolvable(solvableTest) {
    std::vector<VerbGroup> byTitle(groups.begin(), groups.end());
    std::ranges::stable_sort(byTitle, {}, [&](const VerbGroup& group) {
        return std::ranges::find(groups, group.title, &VerbGroup::title);
    });
    for (const VerbGroup& group : byTitle) {
        for (const VerbRow& row : group.rows) {
            byInitial_.at(static_cast<std::size_t>(row.usage.front() - 'a')).push_back(verbs_.size());
            verbs_.emplace_back(row, group.title, *this);
            if (row.traits.move != nullptr) {
                moves_.add(*row.traits.move);
            }
        }
    }
}

const Verb* Language::find(std::string_view name) const {
    const auto initial =
        name.empty() ? byInitial_.size() : static_cast<std::size_t>(toLowerAscii(name.front()) - 'a');
    if (initial >= byInitial_.size()) {
        return nullptr;
    }
    for (const std::size_t index : byInitial_.at(initial)) {
        if (equalsIgnoringCase(verbs_[index].name, name)) {
            return &verbs_[index];
        }
    }
    for (const OtherName& other : otherVerbNames) {
        if (equalsIgnoringCase(other.name, name)) {
            return find(other.verb);
        }
    }
    return nullptr;
}

const Verb& Language::require(std::string_view name) const {
    if (const Verb* verb = find(name)) {
        return *verb;
    }
    const std::string written = foldCase(name);
    if (const std::string_view meant = verbMeantBy(written); !meant.empty()) {
        fail(Code::unknownVerb, "unknown verb {}; did you mean {}?", cite(name), cite(meant));
    }
    constexpr std::size_t longWord = 7;
    Suggester suggester(name, written.size() < longWord ? 1 : 2);
    for (const Verb& verb : verbs_) {
        if (couldBeSlipFor(written, verb.name)) {
            suggester.offer(verb.name);
        }
    }
    const std::string hint = suggester.hint();
    fail(Code::unknownVerb, "unknown verb {}{}", cite(name),
         hint.empty() ? "; `help` lists the verbs" : hint);
}

}  // namespace satchel::core

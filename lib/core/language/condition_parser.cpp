#include "language/condition_parser.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "language/condition.hpp"
#include "model/name_quoting.hpp"

namespace satchel::core {
namespace {

constexpr std::string_view conditionForms =
    "has ITEM [COUNT], owns ITEM [COUNT], count ITEM OP N, wearing ITEM, stat NAME OP N, health OP N, "
    "coins OP N, at PLACE, near TAG, dead ENTITY, fact \"TEXT\", /pointer OP JSON, ok, refused [REASON], "
    "value[/pointer] OP JSON";

class ConditionParser {
public:
    ConditionParser(Scanner& scanner, ConditionSetting setting, int depth = 0)
        : scanner_(scanner), setting_(setting), depth_(depth) {}

    Condition parse() {
        const std::size_t start = scanner_.position();
        Condition condition;
        for (bool hasAlternative = true; hasAlternative; hasAlternative = takeKeyword("or")) {
            std::vector<Clause>& clauses = condition.alternatives.emplace_back(1, clause());
            while (takeKeyword("and")) {
                clauses.push_back(clause());
            }
        }
        if (!isAtClauseEnd()) {
            fail(Code::syntax, "unexpected {} in a condition; join clauses with and, or",
                 cite(scanner_.peekWord()));
        }
        condition.text = scanner_.since(start);
        return condition;
    }

private:
    /// A parenthesis may follow the keyword without a space.
    bool isAtKeyword(std::string_view keyword) const {
        const std::string_view word = scanner_.peekWord();
        return equalsIgnoringCase(word.substr(0, word.find('(')), keyword);
    }

    bool takeKeyword(std::string_view keyword) {
        return isAtKeyword(keyword) && !scanner_.take(keyword.size()).empty();
    }

    bool isAtClauseEnd() const {
        return scanner_.isDone() || isAtKeyword("and") || isAtKeyword("or") ||
               (setting_.endsAtThen && equalsIgnoringCase(scanner_.peekWord(), "then"));
    }

    std::shared_ptr<const Condition> inParentheses(bool allowsSolvable) {
        if (!scanner_.rest().starts_with('(')) {
            fail(Code::syntax, "a condition in parentheses must follow, as in solvable (has key)");
        }
        if (depth_ >= limits::nesting) {
            fail(Code::limit, "parentheses pass the limit of {} levels", limits::nesting);
        }
        Scanner inside(scanner_.takeParenthesized());
        return std::make_shared<Condition>(
            ConditionParser(inside, {.allowsSolvable = allowsSolvable}, depth_ + 1).parse());
    }

    /// Reads `tag=TAG` if the clause has it instead of an item, and returns whether it did.
    bool takeTag(Clause& clause) {
        constexpr std::string_view prefix = "tag=";
        if (!equalsIgnoringCase(scanner_.rest().substr(0, prefix.size()), prefix) ||
            scanner_.rest().substr(prefix.size()).starts_with('=')) {
            return false;
        }
        scanner_.takePrefix(prefix.size());
        clause.tag = subject("tag", Length::oneWord);
        if (clause.tag.empty()) {
            fail(Code::syntax, "the condition lacks its tag");
        }
        return true;
    }

    std::string itemAndContainer() {
        const bool isQuoted = scanner_.isAtQuote();
        const std::string item = foldCase(subject("item", Length::whole));
        const std::string where = isQuoted ? container() : "";
        return where.empty() ? item : item + " in " + where;
    }

    std::string container() {
        return scanner_.takeIf("in") ? foldCase(subject("container", Length::whole)) : "";
    }

    /// Whether the next word is a number that is not followed by more of a name.
    bool isAtCount() const {
        Scanner ahead = scanner_;
        ahead.take(ahead.peekWord().size());
        return looksLikeNumber(scanner_.peekWord()) && (ConditionParser(ahead, setting_).isAtClauseEnd() ||
                                                        equalsIgnoringCase(ahead.peekWord(), "in"));
    }

    /// The next word, cut short at any comparison operator that is attached to it.
    std::string_view peekOperand() const {
        const std::string_view word = scanner_.peekWord();
        return word.substr(0, std::min(word.find_first_of("=<>"), word.find("!=")));
    }

    enum class Length : std::uint8_t { oneWord, upToNumber, whole };

    std::string subject(std::string_view what, Length length) {
        if (scanner_.isAtQuote()) {
            return scanner_.takeJson().text();
        }
        if (scanner_.isDone() || peekOperand().empty()) {
            fail(Code::syntax, "the condition lacks its {}", what);
        }
        std::string text(scanner_.take(peekOperand().size()));
        while (length != Length::oneWord && !isAtClauseEnd() && !peekOperand().empty() &&
               !(length == Length::upToNumber && isAtCount())) {
            text.append(" ").append(scanner_.take(peekOperand().size()));
        }
        return text;
    }

    Comparison comparison() {
        const auto sign =
            std::find_if(comparisonSigns.begin(), comparisonSigns.end(),
                         [&](std::string_view known) { return scanner_.rest().starts_with(known); });
        if (sign == comparisonSigns.end()) {
            fail(Code::syntax, "the condition needs one of == != < <= > >=, {}",
                 scanner_.isDone() ? "and a value" : "not " + cite(scanner_.peekWord()));
        }
        scanner_.take(sign->size());
        if (scanner_.isDone()) {
            fail(Code::syntax, "the condition needs a value after {}", *sign);
        }
        return static_cast<Comparison>(sign - comparisonSigns.begin());
    }

    void compareWithNumber(Clause& clause) {
        clause.comparison = comparison();
        const std::string_view word = scanner_.take(scanner_.peekWord().size());
        const std::optional<double> number = parseNumber(word);
        if (!number || !std::isfinite(*number)) {
            fail(Code::syntax, "the condition needs a number, such as 2.5, not {}", cite(word));
        }
        clause.number = *number;
    }

    void possession(Clause& clause) {
        const bool isTag = takeTag(clause);
        const bool isWholeName = isTag || scanner_.isAtQuote();
        clause.subject = isTag ? "" : foldCase(subject("item", Length::upToNumber));
        const std::string_view count = isAtCount() ? scanner_.take(scanner_.peekWord().size()) : "";
        std::string where = container();
        where.insert(0, isTag || where.empty() ? "" : " in ");
        if (!count.empty() && !isWholeName) {
            clause.wholeName = clause.subject + ' ' + foldCase(count) + where;
            clause.hasSignedNumber = count.front() == '+';
        }
        clause.subject += where;
        clause.number = count.empty() ? 1 : parseNumber(count).value_or(0);
        if (!(clause.number >= 1 && clause.number <= limits::count) ||
            clause.number != std::floor(clause.number)) {
            clause.misreading = std::make_shared<StepError>(
                Code::badCount,
                formatted("a count is a whole number from 1 to {}, not {}", limits::count, cite(count)));
            if (isWholeName) {
                throw StepError(*clause.misreading);
            }
        }
    }

    void pointer(Clause& clause) {
        clause.subject = subject("pointer", Length::whole);
        clause.comparison = comparison();
        clause.json = scanner_.takeJson();
    }

    /// `kind` has taken the word `value` only if no pointer is joined to it.
    void lastValue(Clause& clause) {
        const bool hasPointer = !scanner_.isDone() && !peekOperand().empty();
        const std::string written = hasPointer ? subject("pointer", Length::whole) : "";
        if (hasPointer && !written.starts_with('/') && !foldCase(written).starts_with("value/")) {
            fail(Code::syntax, "a pointer follows `value` with a slash, as in value/coins < 25");
        }
        clause.subject = hasPointer ? written.substr(written.find('/')) : "";
        clause.comparison = comparison();
        clause.json = scanner_.takeJson();
    }

    Clause::Kind kind() {
        if (scanner_.rest().starts_with('(')) {
            return Clause::Kind::group;
        }
        if (takeKeyword("solvable")) {
            return Clause::Kind::solvable;
        }
        if (scanner_.rest().starts_with('/') || scanner_.rest().starts_with("\"/")) {
            return Clause::Kind::pointer;
        }
        constexpr std::string_view withPointer = "value/";
        if (equalsIgnoringCase(scanner_.rest().substr(scanner_.isAtQuote() ? 1 : 0, withPointer.size()),
                               withPointer)) {
            return Clause::Kind::value;
        }
        const std::string word = scanner_.isDone() ? "" : foldCase(scanner_.take(peekOperand().size()));
        const auto found = std::ranges::find(Clause::rows, word, &Clause::Row::word);
        if (word.empty() || found == Clause::rows.end()) {
            const std::string hint = word.empty() ? "" : didYouMean(word, Clause::words());
            fail(Code::syntax, "{}{}",
                 word.empty() ? "a condition is missing" : "unknown condition " + cite(word),
                 hint.empty() ? formatted("; there are {}", conditionForms) : hint);
        }
        return static_cast<Clause::Kind>(found - Clause::rows.begin());
    }

    Clause clause() {
        using Kind = Clause::Kind;
        Clause clause;
        while (takeKeyword("not")) {
            clause.isNegated = !clause.isNegated;
        }
        switch (clause.kind = kind()) {
            case Kind::group:
                clause.inner = inParentheses(setting_.allowsSolvable);
                break;
            case Kind::solvable:
                if (!setting_.allowsSolvable) {
                    fail(Code::notAllowed,
                         "only `expect` may ask what is solvable, and not within another `solvable`");
                }
                clause.inner = inParentheses(false);
                break;
            case Kind::has:
            case Kind::owns:
                possession(clause);
                break;
            case Kind::count:
                clause.subject = takeTag(clause) ? container() : itemAndContainer();
                compareWithNumber(clause);
                break;
            case Kind::wearing:
            case Kind::at:
            case Kind::dead:
                clause.subject = foldCase(subject("name", Length::whole));
                break;
            case Kind::stat:
                clause.subject = subject("stat", Length::oneWord);
                compareWithNumber(clause);
                break;
            case Kind::health:
            case Kind::coins:
                compareWithNumber(clause);
                break;
            case Kind::near:
            case Kind::fact:
                clause.subject = subject("text", clause.kind == Kind::near ? Length::oneWord : Length::whole);
                break;
            case Kind::refused:
                clause.subject = isAtClauseEnd() ? "" : foldCase(subject("reason", Length::oneWord));
                break;
            case Kind::pointer:
                pointer(clause);
                break;
            case Kind::value:
                lastValue(clause);
                break;
            case Kind::ok:
                break;
        }
        return clause;
    }

    Scanner& scanner_;
    ConditionSetting setting_;
    int depth_;
};

}  // namespace

Condition takeCondition(Scanner& scanner, ConditionSetting setting) {
    return ConditionParser(scanner, setting).parse();
}

Condition parseCondition(std::string_view text, ConditionSetting setting) {
    // A condition in a file may be a block of several lines.
    std::string line(text);
    std::replace(line.begin(), line.end(), '\n', ' ');
    if (!isUtf8(line)) {
        fail(Code::syntax, "the condition is not valid UTF-8");
    }
    Scanner scanner(line);
    return takeCondition(scanner, setting);
}

}  // namespace satchel::core

#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace satchel::core {

enum class Comparison : std::uint8_t { equal, unequal, atMost, atLeast, less, greater };

inline constexpr auto comparisonSigns = std::to_array<std::string_view>({"==", "!=", "<=", ">=", "<", ">"});

struct Condition;

struct Clause {
    enum class Kind : std::uint8_t {
        has,
        count,
        wearing,
        stat,
        health,
        coins,
        at,
        near,
        fact,
        ok,
        refused,
        owns,
        dead,
        solvable,
        value,
        pointer,
        group
    };
    /// What a clause's truth can depend on. The solver must allow for that dependency.
    enum class Reads : std::uint8_t {
        anything,
        carriedCopies,
        wornCopies,
        stats,
        place,
        surroundings,
        dump,
        lastStep
    };
    struct Row {
        std::string_view word;
        Reads reads;
    };
    /// In the order of Kind.
    static constexpr auto rows = std::to_array<Row>({
        {"has", Reads::carriedCopies},
        {"count", Reads::carriedCopies},
        {"wearing", Reads::wornCopies},
        {"stat", Reads::stats},
        {"health", Reads::stats},
        {"coins", Reads::stats},
        {"at", Reads::place},
        {"near", Reads::surroundings},
        {"fact", Reads::anything},
        {"ok", Reads::lastStep},
        {"refused", Reads::lastStep},
        {"owns", Reads::carriedCopies},
        {"dead", Reads::stats},
        {"solvable", Reads::anything},
        {"value", Reads::lastStep},
        {"", Reads::dump},
        {"", Reads::anything},
    });

    /// The words that a clause can start with.
    static Words words() {
        Words all;
        for (const Row& row : rows) {
            if (!row.word.empty()) {
                all.push_back(std::string(row.word));
            }
        }
        return all;
    }
    static const Row& rowOf(Kind kind) { return rows.at(static_cast<std::size_t>(kind)); }
    Reads reads() const { return rowOf(kind).reads; }
    /// Whether the comparison is `>` or `>=`, and whether it is `<` or `<=`. Neither allows for `isNegated`.
    bool asksMore() const { return comparison == Comparison::atLeast || comparison == Comparison::greater; }
    bool asksLess() const { return comparison == Comparison::atMost || comparison == Comparison::less; }
    bool countsCopies() const { return reads() == Reads::carriedCopies || reads() == Reads::wornCopies; }
    bool namesAnItem() const { return countsCopies() && tag.empty(); }

    Kind kind = Kind::ok;
    bool isNegated = false;
    std::string subject = {};
    Comparison comparison = Comparison::atLeast;
    double number = 1;
    /// What a pointer's value is compared with.
    Value json = {};
    /// A tag given instead of an item. `subject` then names the container, if there is one.
    std::string tag = {};
    /// The condition inside the clause's parentheses.
    std::shared_ptr<const Condition> inner = {};

    // For a `has` with a number: the item's name if the number is read as part of it. See whole_names.hpp.
    std::string wholeName = {};
    bool hasSignedNumber = false;
    /// The error from reading that number as a count, if the number is not a valid count.
    std::shared_ptr<const StepError> misreading = {};
};

struct Condition {
    /// Disjunctive normal form: the condition holds if all the clauses of any one alternative hold.
    std::vector<std::vector<Clause>> alternatives;
    std::string text;
};

/// Visits every clause, including the clauses inside parentheses.
template <class Visit>
void forEachClause(const Condition& condition, const Visit& visit) {
    for (const std::vector<Clause>& clauses : condition.alternatives) {
        for (const Clause& clause : clauses) {
            visit(clause);
            if (clause.inner) {
                forEachClause(*clause.inner, visit);
            }
        }
    }
}

}  // namespace satchel::core

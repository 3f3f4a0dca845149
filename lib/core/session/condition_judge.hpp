#pragma once

#include <string>

#include <functional>
#include "language/condition.hpp"
#include "language/step.hpp"
#include "rules/act.hpp"
#include "session/name_check.hpp"

namespace satchel::core {

class Session;

/// How the last step that was not an `expect` ended.
struct LastStep {
    bool isDone = true;
    std::string reason;
    std::optional<Value> value;
};

/// Splits a clause's subject into item and container. `count potion in chest` names a container, unless an
/// item is called `potion in chest`.
std::pair<std::string_view, std::string_view> itemAndContainerOf(const Catalog& catalog,
                                                                 const Clause& clause);

/// The items that answer to the name in a clause's subject.
std::span<const ItemId> itemsNamedBy(const World& world, const Clause& clause);

/// Compares two values as a clause with a JSON pointer does.
bool compareJson(const Value& actual, Comparison comparison, const Value& wanted);

/// Evaluates conditions for an act's actor. A name that refers to nothing is an error.
class Judge {
public:
    /// Tells whether a player could reach a goal. Only `expect` supplies a solver.
    using Solver = std::function<bool(const Condition&)>;

    Judge(Act& act, const Session& session, const Solver* solver = nullptr)
        : act_(act), session_(session), solver_(solver) {}

    bool holds(const Condition& condition);
    /// Describes what the condition's false clauses found, such as `count potion is 2`.
    std::string explain(const Condition& condition);
    /// Throws the error that any clause would throw, even a clause that short-circuit evaluation would skip.
    void checkNames(const Condition& condition);

    /// Whether any clause looked at something that shows the time.
    bool hasReadClock() const { return hasReadClock_; }

private:
    bool holds(const Clause& clause);
    /// The clause, with its number read as part of the item's name if that is what was meant. The reference
    /// is valid until the next call.
    const Clause& reading(const Clause& clause);
    double quantityOf(const Clause& clause);
    Value valueAt(std::string_view pointer);
    std::string finding(const Clause& clause);
    /// Adds the findings of the clauses that keep the condition from evaluating to `wanted`.
    void addFindings(const Condition& condition, bool wanted, Words& findings);
    bool isDead(const std::string& name);

    Act& act_;
    const Session& session_;
    const Solver* solver_;
    bool hasReadClock_ = false;
    Clause reread_;
};

}  // namespace satchel::core

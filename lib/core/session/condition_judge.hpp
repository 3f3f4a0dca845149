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
};

/// `count potion in chest` names a container, unless some item is called all of that.
std::pair<std::string_view, std::string_view> itemAndContainerOf(const Catalog& catalog,
                                                                 const Clause& clause);

/// As a pointer's clause compares.
bool compareJson(const Value& actual, Comparison comparison, const Value& wanted);

/// Judges conditions for an act's actor. A name that means nothing is an error.
class Judge {
public:
    /// Tells whether a player could reach a goal. Only `expect` has one.
    using Solver = std::function<bool(const Condition&)>;

    Judge(Act& act, const Session& session, const Solver* solver = nullptr)
        : act_(act), session_(session), solver_(solver) {}

    bool holds(const Condition& condition);
    /// What its false clauses found: `count potion is 2`.
    std::string explain(const Condition& condition);
    /// Throws the error that some clause would, even one that need not be judged.
    void checkNames(const Condition& condition);

    /// Whether any clause looked at something that shows the time.
    bool hasReadClock() const { return hasReadClock_; }

private:
    bool holds(const Clause& clause);
    /// With its number as part of a name, where that is meant. Valid until the next call.
    const Clause& reading(const Clause& clause);
    double quantityOf(const Clause& clause);
    Value valueAt(std::string_view pointer);
    std::string finding(const Clause& clause);
    /// Of the clauses that keep the condition from being `wanted`.
    void addFindings(const Condition& condition, bool wanted, Words& findings);
    bool isDead(const std::string& name);

    Act& act_;
    const Session& session_;
    const Solver* solver_;
    bool hasReadClock_ = false;
    Clause reread_;
};

}  // namespace satchel::core

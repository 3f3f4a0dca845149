#pragma once

#include "verifier/shrinker.hpp"

namespace satchel::core {

struct VerifyFinding {
    GameVerb verb;
    Counterexample example;
    /// How many steps had been played when the law first broke.
    std::size_t foundAtStep = 0;

    /// The kind and the verb, such as `duplicated move`.
    std::string title() const { return formatted("{} {}", infoOf(example.breach.kind).name, nameOf(verb)); }
};

/// What one run of `verify` has played and found.
struct Verification {
    std::size_t steps = 0;
    /// For each verb that the game has or that the script uses, the steps that changed something.
    std::map<GameVerb, std::size_t> played;
    /// Those of these verbs that the game never carried out, or only with a hook.
    std::set<GameVerb> untested;
    /// The steps that a hook kept from being judged in full, and those that could not be compared.
    std::size_t hooked = 0;
    std::size_t uncompared = 0;
    /// A sound `reload` changes nothing, so `played` does not count it.
    std::size_t reloads = 0;
    /// A sentence for each thing that was not checked, or that looks like a slip in the adapter.
    Words notes;
    std::vector<VerifyFinding> findings;
    /// The titles of the findings that `--accept` has passed.
    std::set<std::string> accepted;
    /// Why the run cannot vouch for the game. It is empty if the run can.
    std::string failure;

    Value toValue(const GameLayout& layout) const;
};

Words scriptOf(const GameLayout& layout, const VerifyFinding& finding);
/// The lines that explain a finding: its script, the slots before and after its last step, and the law.
std::string explain(const GameLayout& layout, const VerifyFinding& finding);
/// The lines that say what was tested, and what was not.
std::string summarize(const Verification& verification);

}  // namespace satchel::core

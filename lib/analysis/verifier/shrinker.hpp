#pragma once

#include "verifier/game_driver.hpp"

namespace satchel::core {

/// A script whose last step breaks a law, with the states around that step.
struct Counterexample {
    Breach breach;
    GameScript script;
    GameState before;
    GameState after;
    /// False if the game did not break the law every time that the script was played again.
    bool isRepeatable = true;
};

/// Looks for a shorter and simpler script that breaks the same law with the same verb. `verdict` is that of
/// the script's last step. `onReplay` is called with the length of the best script so far.
Counterexample shrink(GameDriver& driver, Counterexample found, const StepVerdict& verdict,
                      const std::function<void(std::size_t)>& onReplay);

}  // namespace satchel::core

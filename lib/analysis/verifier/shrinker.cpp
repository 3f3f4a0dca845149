#include "verifier/shrinker.hpp"

#include <cmath>

namespace satchel::core {

namespace {

/// A step, with the stacks that its two places held when it was last played.
struct AimedStep {
    GameStep step;
    std::optional<GameStack> source = {};
    std::optional<GameStack> target = {};
    bool hasChanged = false;
};
using AimedScript = std::vector<AimedStep>;

/// Whether a replay keeps each step's slots, or renames them to where the step's stacks now are.
enum class Aiming : std::uint8_t { asWritten, atTheSameStacks };

std::optional<GameStack> copyOfStack(const GameStack* stack) {
    return stack != nullptr ? std::optional(*stack) : std::nullopt;
}

/// The place whose contents are most like `wanted`, other than `taken`. Among equals, `place` itself wins.
GamePlace placeMostLike(const GameLayout& layout, const GameState& state,
                        const std::optional<GameStack>& wanted, GamePlace place, GamePlace taken) {
    const auto distanceOf = [&](GamePlace other) {
        const GameStack* stack = state.stackAt(other);
        const bool areBothFilled = wanted && stack != nullptr;
        return std::tuple(other == taken || wanted.has_value() != (stack != nullptr),
                          areBothFilled && stack->name != wanted->name,
                          areBothFilled && stack->data != wanted->data, other.container != place.container,
                          areBothFilled ? std::abs(stack->count - wanted->count) : 0);
    };
    GamePlace best = place;
    for (std::size_t index = 0; index < layout.containers.size(); ++index) {
        const GameContainerId id(index);
        const auto slots = std::min<std::ptrdiff_t>(layout[id].slots, std::ssize(state[id]) + 1);
        for (int slot = 0; slot < slots && layout[id].isGrid == layout[place.container].isGrid; ++slot) {
            best = distanceOf({id, slot}) < distanceOf(best) ? GamePlace{id, slot} : best;
        }
    }
    return best;
}

/// How closely a state is rebuilt.
enum class Likeness : std::uint8_t { sameCopies, sameNumberOfStacks };

/// Steps that wear what is worn in the state, and then fill each container. If only the number of stacks must
/// be the same, a container gets one item only, which is `favoured` if the container has it.
AimedScript scriptThatBuilds(const GameLayout& layout, const GameState& state, Likeness likeness,
                             ItemId favoured) {
    AimedScript script;
    const auto add = [&](GameContainerId container, const GameStack& stack, double count) {
        if (stack.item) {
            const auto whole = static_cast<int>(std::clamp<double>(count, 1, limits::count));
            script.push_back({{GameVerb::add, stack.item, whole, markersOf(stack.data), container}});
        }
    };
    for (const auto& [slot, worn] : state.equipment) {
        add(GameContainerId(0), worn, worn.count);
        script.push_back({{.verb = GameVerb::equip, .from = {GameContainerId(0), 0}}, worn});
    }
    for (std::size_t index = 0; index < layout.containers.size(); ++index) {
        const GameContainerId id(index);
        const std::vector<GameStack> stacks = state.sortedStacksOf(id);
        if (likeness == Likeness::sameNumberOfStacks && !stacks.empty()) {
            const auto found = std::ranges::find(stacks, favoured, &GameStack::item);
            const GameStack& kept = found != stacks.end() ? *found : stacks.front();
            const double most = kept.item ? layout.maxStackIn(id, kept.item) : 1;
            add(id, kept, most * static_cast<double>(stacks.size() - 1) + kept.count);
            continue;
        }
        std::map<GameStack, double> copies;
        for (const GameStack& stack : stacks) {
            copies[{stack.name, stack.item, 1, markersOf(stack.data)}] += stack.count;
        }
        for (const auto& [kind, count] : copies) {
            add(id, kind, count);
        }
    }
    return script;
}

/// A script is simpler if it has fewer steps, then less data, and then lower counts.
std::tuple<std::size_t, std::size_t, std::int64_t> complexityOf(const AimedScript& script) {
    std::size_t data = 0;
    std::int64_t counts = 0;
    for (const AimedStep& aimed : script) {
        data += aimed.step.data.size();
        counts += aimed.step.count;
    }
    return {script.size(), data, counts};
}

class GameScriptShrinker {
public:
    GameScriptShrinker(GameDriver& driver, Counterexample found, const StepVerdict& verdict,
                       const std::function<void(std::size_t)>& onReplay)
        : driver_(driver),
          layout_(driver.layout()),
          found_(std::move(found)),
          isAHang_(verdict.isAHang),
          onReplay_(onReplay) {}

    Counterexample run() {
        constexpr int confirmations = 5;
        for (const GameStep& step : found_.script) {
            best_.push_back({step});
        }
        const Counterexample original = found_;
        if (!adopt(replay(best_, Aiming::asWritten))) {
            return unrepeatable(original);
        }
        while (simplify()) {
        }
        // The script must work for whoever runs it next: in a new process, and with the full timeout.
        driver_.stopTheGame();
        isConfirming_ = true;
        for (int count = isAHang_ ? 1 : confirmations; count > 0; --count) {
            if (!adopt(replay(best_, Aiming::asWritten))) {
                return unrepeatable(original);
            }
        }
        return found_;
    }

private:
    struct Replay {
        /// The steps as they were played, up to the one that broke the law.
        AimedScript script;
        Breach breach;
    };

    static Counterexample unrepeatable(Counterexample example) {
        example.isRepeatable = false;
        return example;
    }

    GameStep aimedAnew(const AimedStep& aimed) const {
        GameStep step = aimed.step;
        if (step.from.container) {
            step.from = placeMostLike(layout_, driver_.state(), aimed.source, step.from, {});
        }
        if (step.to.container) {
            step.to = aimed.step.to == aimed.step.from
                          ? step.from
                          : placeMostLike(layout_, driver_.state(), aimed.target, step.to, step.from);
        }
        return step;
    }

    /// Returns nothing unless the script breaks the law that is being looked for.
    std::optional<Replay> replay(const AimedScript& script, Aiming aiming) {
        // What a replay is charged, in steps, for starting an episode, for a death and for a hang.
        constexpr std::int64_t costOfStarting = 10;
        constexpr std::int64_t costOfDying = 500;
        constexpr std::int64_t costOfHanging = 2'500;
        onReplay_(best_.size());
        GameScript steps;
        std::ranges::transform(script, std::back_inserter(steps), &AimedStep::step);
        driver_.startEpisode(itemsOfScript(layout_, steps));
        effortLeft_ -= costOfStarting;
        AimedScript played;
        for (const AimedStep& aimed : script) {
            const GameStep step = aiming == Aiming::asWritten ? aimed.step : aimedAnew(aimed);
            const GameState& state = driver_.state();
            const bool isPastTheList =
                step.from.container && step.from.slot >= std::ssize(state[step.from.container]);
            if (isPastTheList) {
                continue;
            }
            played.push_back(
                {step, copyOfStack(state.stackAt(step.from)), copyOfStack(state.stackAt(step.to))});
            const StepVerdict verdict = driver_.play(step, !isConfirming_);
            played.back().hasChanged = verdict.hasChanged;
            effortLeft_ -= verdict.isAHang ? costOfHanging : verdict.isDown ? costOfDying : 1;
            if (verdict.breach && verdict.breach->kind == found_.breach.kind &&
                step.verb == found_.script.back().verb && verdict.isAHang == isAHang_) {
                return Replay{std::move(played), *verdict.breach};
            }
            if (verdict.endsTheEpisode()) {
                break;
            }
        }
        return std::nullopt;
    }

    /// Requires that the driver has played nothing since the replay.
    bool adopt(std::optional<Replay> replayed) {
        if (replayed) {
            best_ = std::move(replayed->script);
            found_ = {replayed->breach, {}, driver_.before(), driver_.state()};
            std::ranges::transform(best_, std::back_inserter(found_.script), &AimedStep::step);
        }
        return replayed.has_value();
    }

    bool attempt(const AimedScript& script) {
        const bool hasSlots =
            std::ranges::any_of(script, [](const AimedStep& aimed) { return aimed.source.has_value(); });
        for (const Aiming aiming : {Aiming::asWritten, Aiming::atTheSameStacks}) {
            if (effortLeft_ > 0 && (aiming == Aiming::asWritten || hasSlots)) {
                std::optional<Replay> replayed = replay(script, aiming);
                if (replayed && complexityOf(replayed->script) < complexityOf(best_)) {
                    return adopt(std::move(replayed));
                }
            }
        }
        return false;
    }

    /// Tries the best script with one change.
    bool attemptWith(const auto& change) {
        AimedScript script = best_;
        change(script);
        return complexityOf(script) < complexityOf(best_) && attempt(script);
    }

    /// Returns whether the script has become simpler.
    bool simplify() {
        const auto before = complexityOf(best_);
        attemptWith([](AimedScript& script) {
            script.erase(std::remove_if(script.begin(), script.end() - 1,
                                        [](const AimedStep& aimed) { return !aimed.hasChanged; }),
                         script.end() - 1);
        });
        buildTheLastStateDirectly();
        removeChunks();
        for (std::size_t index = best_.size() - 1; index-- > 0;) {
            foldIntoAnotherStep(index);
        }
        for (std::size_t index = best_.size(); index-- > 0;) {
            lowerCountAndData(index);
        }
        return complexityOf(best_) < before && effortLeft_ > 0;
    }

    /// Replaces all but the last step by steps that build the state which the last step met.
    void buildTheLastStateDirectly() {
        if (!driver_.abilities().verbs.contains(GameVerb::add)) {
            return;
        }
        const GameState state = found_.before;
        for (const Likeness likeness : {Likeness::sameNumberOfStacks, Likeness::sameCopies}) {
            attemptWith([&](AimedScript& script) {
                const AimedStep last = script.back();
                script = scriptThatBuilds(layout_, state, likeness,
                                          last.source ? last.source->item : last.step.item);
                script.push_back(last);
            });
        }
    }

    /// This is delta debugging: it removes long runs of steps first, and single steps last.
    void removeChunks() {
        for (std::size_t size = best_.size() / 2; size > 0; size /= 2) {
            for (std::size_t end = best_.size() - 1; end >= size;
                 end = std::min(end - size, best_.size() - 1)) {
                attemptWith([&](AimedScript& script) {
                    const auto last = script.begin() + static_cast<std::ptrdiff_t>(end);
                    script.erase(last - static_cast<std::ptrdiff_t>(size), last);
                });
            }
        }
    }

    /// Removes a step, and changes an `add`, or a step like the removed one, so that it does that step's work
    /// too.
    void foldIntoAnotherStep(std::size_t removed) {
        for (std::size_t index = 0; index + 1 < best_.size() && removed + 1 < best_.size(); ++index) {
            const GameStep kept = best_[index].step;
            const GameStep other = best_[removed].step;
            const bool isAlike = kept.verb == other.verb && kept.item == other.item && kept.count > 0;
            if (index == removed || (kept.verb != GameVerb::add && !isAlike)) {
                continue;
            }
            const auto becomes = [&](GameContainerId container, std::int64_t count) {
                return (container || isAlike) && count > 0 && count <= limits::count &&
                       attemptWith([&](AimedScript& script) {
                           script[index].step.container = container;
                           script[index].step.count = static_cast<int>(count);
                           script.erase(script.begin() + static_cast<std::ptrdiff_t>(removed));
                       });
            };
            const std::int64_t most = kept.item ? layout_.maxStackIn(kept.container, kept.item) : 1;
            const std::int64_t otherMost = other.item ? layout_.maxStackIn(kept.container, other.item) : most;
            const std::int64_t stacks = std::max<std::int64_t>((other.count + otherMost - 1) / otherMost, 1);
            const bool takesAway =
                !isAlike && (other.verb == GameVerb::remove || other.verb == GameVerb::sell);
            if ((other.item == kept.item &&
                 becomes(kept.container, kept.count + (takesAway ? -other.count : other.count))) ||
                becomes(kept.container, kept.count + most * stacks) ||
                (kept.container && other.from.container &&
                 becomes(other.container ? other.container : other.to.container, kept.count))) {
                return;
            }
        }
    }

    void lowerCountAndData(std::size_t index) {
        const auto attemptStep = [&](const auto& change) {
            return index < best_.size() &&
                   attemptWith([&](AimedScript& script) { change(script[index].step); });
        };
        attemptStep([](GameStep& step) { step.data.clear(); });
        attemptStep([](GameStep& step) { step.count = std::min(step.count, 1); });
        // Subtracting whole stacks keeps the size of the last stack, which many faults depend on.
        if (index < best_.size() && best_[index].step.item) {
            const int most = layout_.world[best_[index].step.item].maxStack;
            attemptStep([&](GameStep& step) { step.count = (step.count - 1) % most + 1; });
        }
        for (int less = index < best_.size() ? best_[index].step.count / 2 : 0; less > 0; less /= 2) {
            while (attemptStep([&](GameStep& step) { step.count -= step.count > less ? less : 0; })) {
            }
        }
    }

    GameDriver& driver_;
    const GameLayout& layout_;
    Counterexample found_;
    const bool isAHang_;
    const std::function<void(std::size_t)>& onReplay_;
    AimedScript best_;
    /// In steps.
    std::int64_t effortLeft_ = 50'000;
    bool isConfirming_ = false;
};

}  // namespace

Counterexample shrink(GameDriver& driver, Counterexample found, const StepVerdict& verdict,
                      const std::function<void(std::size_t)>& onReplay) {
    return GameScriptShrinker(driver, std::move(found), verdict, onReplay).run();
}

}  // namespace satchel::core

#include "verifier/game_driver.hpp"

#include "verifier/hooked_steps.hpp"

namespace satchel::core {

namespace {

/// A catalog of at most this many items is sent whole with each `start`.
constexpr std::size_t smallCatalog = 32;

/// A step's text has a slot's name in lower case, and the game must get the name as the game spells it.
GameStep withTheGamesSlotName(GameStep step, const GameState& state) {
    for (const auto& [name, stack] : state.equipment) {
        if (!state.equipment.contains(step.equipmentSlot) && foldCase(name) == step.equipmentSlot) {
            step.equipmentSlot = name;
        }
    }
    return step;
}

}  // namespace

GameDriver::GameDriver(const Session& scene, const GameLayout& layout, GameLink& link, CompareMode comparison,
                       GameLink::Seconds timeout)
    : layout_(layout), link_(link), timeout_(timeout) {
    if (comparison != CompareMode::none) {
        comparer_.emplace(scene, layout, comparison);
    }
}

std::string GameDriver::withTheLog(const std::string& message) {
    const Words log = link_.lastLogLines();
    return log.empty() ? message : formatted("{}; its log ends with:\n  {}", message, joinWith(log, "\n  "));
}

void GameDriver::stopTheGame() {
    link_.stop();
    isRunning_ = false;
}

GameReply GameDriver::ask(const std::string& request, const GameStep& step, GameLink::Seconds timeout) {
    constexpr std::size_t longestShown = 2'000;
    std::string_view line;
    try {
        line = link_.ask(request, timeout);
        GameReply reply = readReply(layout_, step.verb, line);
        if (reply.state && step.verb != GameVerb::start &&
            reply.state->coins.has_value() != abilities_.hasCoins) {
            throw AdapterError("`coins` must be in every reply, or in none");
        }
        if (step.verb == GameVerb::equip && reply.isOk && !reply.hasEquipment &&
            reply.state->containers != state_.containers) {
            throw AdapterError("`equipment` is missing; it must be a map with a stack for each slot's name");
        }
        return reply;
    } catch (const AdapterError& problem) {
        const std::string reply =
            line.empty()
                ? ""
                : formatted("\n  the reply: {}",
                            line.size() <= longestShown && isUtf8(line) ? std::string(line) : cite(line));
        const Words log = link_.lastLogLines();
        throw AdapterError(formatted(
            "the reply to `{}` cannot be used: {}{}{}{}", textOf(layout_, step), problem.what(), reply,
            log.empty() ? "" : "\n  the game's log ends with:\n    ", joinWith(log, "\n    ")));
    }
}

std::optional<std::string> GameDriver::tryToStart(const std::string& request) {
    try {
        GameReply reply = ask(request, {GameVerb::start}, timeout_);
        if (!reply.state) {
            return withTheLog("the game reported an error: " + reply.error.value_or(""));
        }
        state_ = std::move(*reply.state);
        abilities_ = std::move(reply.abilities);
        return std::nullopt;
    } catch (const GameDown& down) {
        return withTheLog(down.what());
    }
}

void GameDriver::startEpisode(std::set<ItemId> items) {
    if (const std::size_t count = layout_.world.catalog().items.size(); count <= smallCatalog) {
        for (std::size_t index = 0; index < count; ++index) {
            items.emplace(index);
        }
    }
    const std::string request = startRequest(layout_, items);
    std::optional<std::string> failure = tryToStart(request);
    if (failure && isRunning_) {
        breachOfStart_ = {BreachKind::crashed, *failure};
        link_.stop();
        failure = tryToStart(request);
    }
    if (failure) {
        throw AdapterError("at `start`, " + *failure);
    }
    isRunning_ = true;
    const GameState empty{
        .containers = std::vector<GameSlots>(layout_.containers.size()), .equipment = {}, .coins = {}};
    if (const std::vector<ChangedSlot> left = changedSlots(layout_, empty, state_); !left.empty()) {
        const ChangedSlot& slot = left.front();
        throw AdapterError(formatted("`start` must empty every container and the equipment, but {} holds {}",
                                     nameOfSlot(layout_, slot), describeGameStack(slot.after)));
    }
    before_ = state_;
    if (comparer_) {
        comparer_->startEpisode();
    }
}

void GameDriver::judge(const GameStep& step, const GameReply& reply, StepVerdict& verdict) {
    const AnsweredStep answered{layout_, step, before_, reply, state_, abilities_.keepsData};
    verdict.hasChanged = answered.hasChanged();
    verdict.hasMissedItsSlot =
        verdict.hasChanged && step.from.container && !layout_[step.from.container].isGrid &&
        std::ranges::find(answered.changed, step.from, &ChangedSlot::place) == answered.changed.end();
    verdict.isHooked = reply.isOk && mayHaveRunAHook(answered);
    verdict.breach = findBreach(answered, verdict.isHooked);
    if (comparer_ && !verdict.breach && !reply.isSkipped) {
        // The game has dice of its own.
        const bool isByChance = step.recipe && layout_.world.catalog()[step.recipe].rolledOutputs;
        const std::optional<GameState> inSatchel = isByChance ? std::nullopt : comparer_->play(step, before_);
        verdict.isUncompared = !inSatchel;
        verdict.breach = inSatchel ? comparer_->compare(state_, *inSatchel) : std::nullopt;
    }
}

StepVerdict GameDriver::play(const GameStep& step, bool isImpatient) {
    constexpr double slownessFactor = 20;
    constexpr GameLink::Seconds leastPatience(0.5);
    const GameLink::Seconds timeout =
        isImpatient ? std::min(timeout_, std::max(slowestReply_ * slownessFactor, leastPatience)) : timeout_;
    const std::string request =
        requestFor(layout_, step.verb == GameVerb::unequip ? withTheGamesSlotName(step, state_) : step);
    StepVerdict verdict;
    try {
        const auto asked = std::chrono::steady_clock::now();
        GameReply reply = ask(request, step, timeout);
        slowestReply_ = std::max<GameLink::Seconds>(slowestReply_, std::chrono::steady_clock::now() - asked);
        verdict.isOk = reply.isOk;
        verdict.isSkipped = reply.isSkipped;
        if (reply.state) {
            before_ = std::exchange(state_, std::move(*reply.state));
            judge(step, reply, verdict);
            return verdict;
        }
        if (reply.error) {
            verdict.breach = {BreachKind::crashed, withTheLog("the game reported an error: " + *reply.error)};
        }
    } catch (const GameDown& down) {
        verdict = {.breach = Breach{BreachKind::crashed, withTheLog(down.what())},
                   .isDown = true,
                   .isAHang = down.isAHang};
        stopTheGame();
    }
    before_ = state_;
    return verdict;
}

std::set<ItemId> itemsOfScript(const GameLayout& layout, const GameScript& script) {
    const Catalog& catalog = layout.world.catalog();
    std::set<ItemId> items;
    for (const GameStep& step : script) {
        if (step.item) {
            items.insert(step.item);
        }
        if (step.recipe) {
            items.insert(catalog[step.recipe].products.begin(), catalog[step.recipe].products.end());
        }
    }
    return items;
}

}  // namespace satchel::core

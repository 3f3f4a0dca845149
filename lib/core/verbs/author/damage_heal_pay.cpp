#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "base/numbers.hpp"
#include "rules/health.hpp"
#include "rules/wallets.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool healEntity(Act& act, EntityId entity, double amount) {
    if (!act.world[entity].health) {
        return act.refuse(Code::noEffect, "{} has no health", entity);
    }
    if (maximumHealth(act.world, entity) == 0) {
        return act.refuse(Code::noEffect, "{} cannot be healed while its maxHealth is 0", entity);
    }
    heal(act, entity, amount);
    return true;
}

bool damage(Call& call) {
    return damageEntity(call.act, call.entityOrActor("to"), call.amount("amount"));
}

bool healSomeone(Call& call) {
    return healEntity(call.act, call.entityOrActor("to"), call.amount("amount"));
}

Exchange exchangeOfPaying(const World& /*world*/, const Step& step) {
    return {.coins = static_cast<std::int64_t>(step.find("amount")->number)};
}

bool pay(Call& call) {
    const double amount = call["amount"].number;
    if (amount != std::floor(amount)) {
        fail(Code::badArgument, "coins are whole, so the amount cannot be {}", formatNumber(amount));
    }
    call.act.account([&] { return exchangeOfPaying(call.world(), call.step); });
    return payEntity(call.act, call.entityOrActor("to"), static_cast<std::int64_t>(amount));
}

}  // namespace

std::span<const VerbRow> healthAndCoinVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"damage AMOUNT [to ENTITY]",
         Audience::author,
         damage,
         "`damage` lowers the health of ENTITY, by default the actor. At 0 health the entity dies.",
         "damage 5",
         {.effect = VerbEffect::damages}},
        {"heal AMOUNT [to ENTITY]",
         Audience::author,
         healSomeone,
         "`heal` raises the health of ENTITY, by default the actor. A dead entity comes back to life.",
         "heal 5",
         {.effect = VerbEffect::heals}},
        {"pay AMOUNT [to ENTITY]",
         Audience::author,
         pay,
         "`pay` adds coins to the wallet of ENTITY, by default the actor. A negative amount removes coins.",
         "pay -3",
         {.effect = VerbEffect::pays, .exchange = exchangeOfPaying}},
    });
    return rows;
}

}  // namespace satchel::core

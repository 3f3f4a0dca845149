#include "rules/wallets.hpp"

namespace satchel::core {

bool charge(Act& act, EntityId payer, Coins amount) {
    const Coins coins = act.world[payer].coins();
    if (coins < amount) {
        return act.isActor(payer)
                   ? act.refuse(Code::tooPoor, "needs {} coins, has {}", amount, coins)
                   : act.refuse(Code::tooPoor, "{} would have to pay {} coins, and has only {}", payer,
                                amount, coins);
    }
    return amount == 0 || payEntity(act, payer, -amount);
}

bool payEntity(Act& act, EntityId entity, Coins amount) {
    const std::optional<Wallet>& wallet = act.world[entity].wallet;
    if (!wallet) {
        return act.refuse(Code::walletLimit, "{} has no wallet", entity);
    }
    if (!wallet->canTake(amount)) {
        return amount < 0 ? act.refuse(Code::walletLimit, "needs {} coins, has {}", -amount, wallet->coins)
                          : act.refuse(Code::walletLimit, "the wallet of {} holds {} coins, and at most {}",
                                       entity, wallet->coins, wallet->max);
    }
    if (amount != 0) {
        act.world.update(entity, [&](Entity& paid) { paid.wallet->coins += amount; });
    }
    return true;
}

}  // namespace satchel::core

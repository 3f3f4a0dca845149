#include "batch/sight.hpp"

#include "rules/prices.hpp"
#include "rules/reach.hpp"

namespace satchel::core {

Sight::Meaning& Sight::meaningOf(WordId word) {
    if (find(word) == nullptr) {
        indexByWord_[word.index()] = static_cast<std::uint32_t>(meanings_.size());
        meanings_.push_back({word});
    }
    return meanings_[indexByWord_[word.index()]];
}

Sight::WordsOfEntity& Sight::wordsOf(EntityId entity) {
    WordsOfEntity& words = wordsByEntity_[entity.index()];
    if (const Shared<Entity>& record = world_->state().entities[entity.index()]; words.record != record) {
        const bool hasSameNames =
            words.record && words.record->profile == record->profile && words.record->id == record->id;
        if (!hasSameNames) {
            words.id = census_->find(record->id);
            words.name =
                record->traits().name.empty() ? WordId() : census_->find(foldCase(record->traits().name));
        }
        words.record = record;
    }
    return words;
}

void Sight::noteName(WordId word) {
    if (word) {
        meaningOf(word).isAName = true;
    }
}

void Sight::noteCopies(const Stack& stack, Where where, Spot spot) {
    const KindId kind = census_->kindOf(*world_, stack);
    stacks_.push_back({kind, where, stack.count});
    const auto note = [&](WordId word, bool isPlain) {
        if (word) {
            Candidate& candidate = where <= Where::worn ? meaningOf(word).own : meaningOf(word).other;
            candidate = {true, candidate.isMeant || !isPlain, spot};
        }
    };
    const Kind& named = census_->kinds[kind.index()];
    note(named.word, where != Where::onSale);
    note(named.shownWord, false);
    if (stack.entity) {
        note(wordsOf(stack.entity).id, false);
        note(wordsOf(stack.entity).name, false);
    }
}

void Sight::noteThing(EntityId id, EntityId player) {
    const World& world = *world_;
    const Entity& thing = world[id];
    const WordsOfEntity& words = wordsOf(id);
    if (words.id) {
        meaningOf(words.id).thing = id;
    }
    noteName(words.name == words.id ? WordId() : words.name);
    if (const Stack& lying = thing.loot ? *thing.loot : thing.item; lying && !thing.heldIn && id != player) {
        noteCopies(lying, Where::elsewhere, {.lying = id});
    }
    for (const ContainerId container : thing.containers().all) {
        const Where where = id != player                ? Where::elsewhere
                            : world[container].isWorn() ? Where::worn
                                                        : Where::carried;
        if (world[container].stackCount() > 0 &&
            (id == player || barrierTo(world, player, container, Sense::sight) == Code::none)) {
            world.forEachStack(container, [&](int index, const Stack& stack) {
                noteCopies(stack, where, {{container, index}});
            });
        }
    }
    if (id != player && thing.isOpenForTrade()) {
        for (const Ware& ware : waresOf(world, id)) {
            noteCopies(ware.isEndless() ? ware.stack.withCount(1) : ware.stack, Where::onSale, {});
        }
    }
}

void Sight::noteSurroundings(EntityId player) {
    const World& world = *world_;
    for (const WordId word : census_->containerWords) {
        noteName(word);
    }
    if (const EntityId place = world[player].at) {
        for (const auto& [name, exit] : world[place].traits().place.orEmpty().exits) {
            noteName(census_->find(foldCase(name)));
            if (const EntityId beyond = world.findEntity(exit.to)) {
                noteName(wordsOf(beyond).id);
                noteName(wordsOf(beyond).name);
            }
        }
    }
}

void Sight::fill(const CensusOfTasks& census, const World& world, EntityId player) {
    census_ = &census;
    world_ = &world;
    stacks_.clear();
    meanings_.clear();
    indexByWord_.resize(census.words.size());
    wordsByEntity_.resize(world.state().entities.size());
    if (!player) {
        return;
    }
    listThingsInView(world, player, things_);
    things_.push_back(player);
    if (const EntityId place = placeOf(world, player)) {
        things_.push_back(place);
    }
    for (const EntityId thing : things_) {
        noteThing(thing, player);
    }
    noteSurroundings(player);
}

}  // namespace satchel::core

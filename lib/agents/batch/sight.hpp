#pragma once

#include "batch/census_of_tasks.hpp"

namespace satchel::core {

/// What a player has and sees now, by the words of a census. One is filled again and again, without
/// allocating.
class Sight {
public:
    enum class Where : std::uint8_t { carried, worn, elsewhere, onSale };

    struct Copies {
        KindId kind;
        Where where;
        int count;
    };

    /// The one copy that a word plainly means, among the player's own or among the rest.
    struct Candidate {
        bool isMeant = false;
        /// If it could mean more, or means it by a name that something else has as its id, only the step
        /// itself can tell.
        bool isInDoubt = false;
        Spot spot = {};
    };

    /// All that a word could mean. It may take too much, but never too little.
    struct Meaning {
        WordId word;
        Candidate own = {};
        Candidate other = {};
        /// The entity in sight that has it as its id.
        EntityId thing = {};
        /// Whether it is the name of an entity, an exit or one of the player's containers.
        bool isAName = false;
    };

    void fill(const CensusOfTasks& census, const World& world, EntityId player);

    const std::vector<Copies>& stacks() const { return stacks_; }
    const std::vector<Meaning>& meanings() const { return meanings_; }
    /// Null if it means nothing now.
    const Meaning* find(WordId word) const {
        const std::uint32_t index = indexByWord_[word.index()];
        return index < meanings_.size() && meanings_[index].word == word ? &meanings_[index] : nullptr;
    }

private:
    /// An entity's record never changes, so its words are looked up once for each.
    struct WordsOfEntity {
        Shared<Entity> record;
        WordId id;
        WordId name;
    };

    Meaning& meaningOf(WordId word);
    WordsOfEntity& wordsOf(EntityId entity);
    void noteName(WordId word);
    void noteCopies(const Stack& stack, Where where, Spot spot);
    void noteThing(EntityId id, EntityId player);
    void noteSurroundings(EntityId player);

    const CensusOfTasks* census_ = nullptr;
    const World* world_ = nullptr;
    std::vector<Copies> stacks_;
    std::vector<EntityId> things_;
    std::vector<Meaning> meanings_;
    /// An entry counts only if that meaning is of its word, so none need be cleared.
    std::vector<std::uint32_t> indexByWord_;
    std::vector<WordsOfEntity> wordsByEntity_;
};

}  // namespace satchel::core

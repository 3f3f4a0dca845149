#include "loose/wording_reader.hpp"

#include <limits>

#include "base/numbers.hpp"
#include "language/parser.hpp"
#include "language/wordings.hpp"
#include "loose/crafting_requests.hpp"
#include "loose/holes.hpp"
#include "loose/patterns.hpp"
#include "model/display_names.hpp"
#include "model/name_quoting.hpp"
#include "rules/reach.hpp"
#include "scenes/task_settings.hpp"

namespace satchel::core {
namespace {

/// A hole with the words that fill it, and one of their meanings.
struct FilledHole {
    std::string_view placeholder;
    Hole hole;
    WordSpan words;
    Meaning meaning = {};
};

using FilledHoles = std::vector<FilledHole>;

const FilledHole* findHole(const FilledHoles& holes, Hole hole) {
    const auto found = std::ranges::find(holes, hole, &FilledHole::hole);
    return found == holes.end() ? nullptr : &*found;
}

/// Matches the words against each wording. Keeps the readings whose names fit best or, if there are none, the
/// likeliest refusal.
class WordingReader {
public:
    WordingReader(Session& session, EntityId actor, Words words, std::span<const Words> mentioned)
        : session_(session),
          world_(session.world()),
          scope_(session, actor, mentioned),
          words_(std::move(words)) {}

    Readings read() {
        static const std::vector<Pattern> patterns = [] {
            std::vector<Pattern> all;
            std::ranges::transform(wordings(), std::back_inserter(all),
                                   [](const Wording& some) { return Pattern::ofWording(some.pattern); });
            return all;
        }();
        for (std::size_t index = 0; index < patterns.size(); ++index) {
            wording_ = &wordings()[index];
            patterns[index].forEachMatch(
                words_, [&](std::span<const Pattern::Filling> fillings) { readMatch(fillings); });
        }
        return best_;
    }

private:
    /// A miss ranks worse than any name that fits.
    static constexpr int rankOfMiss = 1000;

    void readMatch(std::span<const Pattern::Filling> fillings) {
        FilledHoles holes;
        ownWords_ = static_cast<int>(words_.size());
        for (const auto& [placeholder, first, count] : fillings) {
            const Hole hole = holeCalled(placeholder);
            // The thing comes first, since it narrows what can be taken or bought from it.
            holes.insert(hole == Hole::thing ? holes.begin() : holes.end(),
                         {placeholder, hole, WordSpan(words_).subspan(first, count)});
            ownWords_ -= static_cast<int>(count);
        }
        resolve(holes, 0, 0);
    }

    void resolve(FilledHoles& holes, std::size_t index, int rank) {
        if (index == holes.size()) {
            return keep(readingsOf(holes), rank);
        }
        FilledHole& filled = holes[index];
        if (filled.hole == Hole::list || filled.hole == Hole::number) {
            const bool fits =
                filled.hole == Hole::list || (filled.words.size() == 1 && parseNumber(filled.words.front()));
            if (fits) {
                resolve(holes, index + 1, rank);
            }
            return;
        }
        const bool isWithin = index > 0 && holes.front().hole == Hole::thing &&
                              (filled.hole == Hole::takeable || filled.hole == Hole::ware);
        const EntityId within = isWithin ? holes.front().meaning.referent->entity : EntityId();
        Words said(filled.words.begin(), filled.words.end());
        std::erase(said, ",");
        std::vector<Meaning> meanings = scope_.meaningsOf(said, filled.hole, within);
        if (meanings.empty() && ownWords_ > 0 && !said.empty()) {
            keep(missOf(filled.hole, said, within), rankOfMiss - 2 * ownWords_ - static_cast<int>(index));
        }
        constexpr std::size_t mostInDoubt = 12;
        meanings.resize(std::min(meanings.size(), mostInDoubt));
        for (const Meaning& meaning : meanings) {
            filled.meaning = meaning;
            resolve(holes, index + 1, rank + meaning.rank);
        }
    }

    Readings missOf(Hole hole, WordSpan words, EntityId within) {
        const WordSpan noun =
            nounPhrasesIn(words).back().isCountDoubtful ? words : nounPhrasesIn(words).back().noun;
        const std::string said = cite(joinWith(Words(noun.begin(), noun.end()), " "));
        Words known;
        if (hole < Hole::item) {
            for (const Referent& referent : scope_.referentsFor(hole, within)) {
                const bool isWorthNaming = !referent.names.front().empty() &&
                                           referent.entity != scope_.actor && !referent.needsWholeName;
                if (isWorthNaming && hole != Hole::shown) {
                    known.push_back(referent.word);
                }
            }
        }
        const std::string only = contains(words, "and") ? "; a step does one thing"
                                 : known.empty()        ? ""
                                                        : ", only " + listInProse(known, "and");
        const bool isBare =
            std::ranges::none_of(words, [](const std::string& word) { return contains(keywords, word); });
        const auto miss = [&](Code code, const std::string& message) {
            return Readings{{}, code, message, isBare ? Readings::Miss::name : Readings::Miss::words, said};
        };
        switch (hole) {
            case Hole::carried:
            case Hole::host:
                return miss(Code::notFound, formatted("you carry no {}{}", said, only));
            case Hole::worn:
                return miss(Code::notFound, formatted("you wear or hold no {}{}", said, only));
            case Hole::takeable:
                return takingMiss(words, within,
                                  miss(Code::notFound,
                                       formatted("you see no {} to take {}{}", said,
                                                 within ? "from " + nameOf(world_, within) : "here", only)));
            case Hole::ware:
                return miss(Code::notForSale, formatted("no {} is for sale here{}", said, only));
            case Hole::exit:
            case Hole::doorway:
                return miss(Code::noExit, formatted("no exit leads {} from here{}", said, only));
            case Hole::item:
                return miss(Code::notFound, formatted("you know of no item {}", said));
            case Hole::product:
                return miss(Code::notFound, formatted("no recipe makes {}; `recipes` lists them", said));
            default:
                return miss(Code::notHere, formatted("you see no {} here{}", said, only));
        }
    }

    /// Improves on "you see no ..." where there is a better reason: the container is shut, or the words name
    /// a thing that cannot be carried.
    Readings takingMiss(WordSpan words, EntityId within, Readings miss) {
        const Code barrier =
            within ? barrierToBagsOf(world_, scope_.actor, within, Sense::sight) : Code::none;
        if (barrier == Code::locked || barrier == Code::closed) {
            return {
                {}, barrier, formatted("{} is {}; open it first", nameOf(world_, within), codeName(barrier))};
        }
        const std::vector<Meaning> things =
            within ? std::vector<Meaning>() : scope_.meaningsOf(words, Hole::thing);
        if (things.size() == 1 && !things.front().referent->item) {
            return {{},
                    Code::notPortable,
                    nameOf(world_, things.front().referent->entity) + " cannot be carried"};
        }
        return miss;
    }

    bool holds(Proviso proviso, const FilledHoles& holes) const {
        if (proviso == Proviso::none) {
            return true;
        }
        const EntityId thing = holes.front().meaning.referent->entity;
        if (proviso == Proviso::thingIsAway || proviso == Proviso::thingIsBeside) {
            const bool isAway =
                thing != placeOf(world_, scope_.actor) &&
                world_[outermostHolder(world_, thing)].position != world_[scope_.actor].position;
            return isAway == (proviso == Proviso::thingIsAway);
        }
        const ItemDef& item = world_[findHole(holes, Hole::carried)->meaning.referent->item];
        if (proviso == Proviso::unlocks) {
            return world_[thing].isLocked() && world_[thing].accepts(item) &&
                   item.hasTags(world_[thing].lock->accepts);
        }
        return world_[thing].accepts(item) == (proviso == Proviso::accepted);
    }

    Readings unlockingsOf(FilledHoles holes) {
        const EntityId thing = holes.front().meaning.referent->entity;
        const bool namesKey = holes.size() > 1;
        const Meaning named = holes.back().meaning;
        Readings readings{.refusal = Code::noEffect,
                          .message = formatted("{} is not locked", nameOf(world_, thing))};
        if (world_[thing].isLocked()) {
            readings.message =
                namesKey ? formatted("{} does not unlock {}", named.referent->word, nameOf(world_, thing))
                         : formatted("nothing that you carry unlocks {}", nameOf(world_, thing));
        }
        holes.resize(2, {"CARRIED", Hole::carried, {}});
        for (const Referent& key :
             namesKey ? std::span(named.referent, 1) : scope_.referentsFor(Hole::carried)) {
            holes.back().meaning.referent = &key;
            if (holds(Proviso::unlocks, holes)) {
                readings.steps.push_back(filledIn(holes, 0));
            }
        }
        return readings;
    }

    Readings tradesOf(const FilledHoles& said) {
        const FilledHole* named = findHole(said, Hole::thing);
        FilledHoles holes = {{"THING", Hole::thing, {}}, *findHole(said, Hole::carried)};
        const Referent& offered = *holes.back().meaning.referent;
        Readings readings{
            .refusal = Code::noEffect,
            .message = formatted(
                "{} {} in trade",
                named != nullptr ? named->meaning.referent->word + " does not take" : "nobody here takes",
                offered.word)};
        for (const Referent& thing :
             named != nullptr ? std::span(named->meaning.referent, 1) : scope_.referentsFor(Hole::thing)) {
            holes.front().meaning.referent = &thing;
            if (!world_[thing.entity].lock && world_[thing.entity].accepts(world_[offered.item])) {
                readings.steps.push_back(filledIn(holes, 0));
            }
        }
        return readings;
    }

    Readings readingsOf(const FilledHoles& holes) {
        if (wording_->proviso == Proviso::crafts) {
            const FilledHole* list = findHole(holes, Hole::list);
            const Meaning& product = findHole(holes, Hole::product)->meaning;
            return product.count == NounPhrase::all
                       ? Readings()
                       : readCrafting(session_, scope_, product, list != nullptr ? list->words : WordSpan());
        }
        int count = 0;
        for (const FilledHole& filled : holes) {
            const int said = filled.meaning.count == NounPhrase::all ? filled.meaning.referent->copies
                                                                     : filled.meaning.count;
            const bool takesCount =
                filled.hole != Hole::thing && wording_->step.find("COUNT") != std::string_view::npos;
            if (!takesCount && said > 1 && filled.hole != Hole::anything && filled.hole != Hole::shown) {
                return {{}, Code::noEffect, "that is done with one at a time; leave out the count"};
            }
            if (filled.meaning.count == NounPhrase::all && said == 0) {
                return {};
            }
            count = takesCount && said > 0 ? said : count;
        }
        if (wording_->proviso == Proviso::unlocks) {
            return unlockingsOf(holes);
        }
        if (wording_->proviso == Proviso::trades) {
            return tradesOf(holes);
        }
        return holds(wording_->proviso, holes) ? Readings{{filledIn(holes, count)}} : Readings();
    }

    /// Fills in the wording's step. A hole that the words leave unfilled is dropped, along with the keyword
    /// before it.
    std::string filledIn(const FilledHoles& holes, int count) const {
        Words words;
        for (const std::string_view word : splitAtBlanks(wording_->step)) {
            const auto filled = std::ranges::find(holes, word, &FilledHole::placeholder);
            if (word == "COUNT") {
                if (count > 0) {
                    words.push_back(std::to_string(count));
                }
            } else if (word == "IN") {
                words.emplace_back(world_[holes.front().meaning.referent->entity].traits().supporter ? "on"
                                                                                                     : "in");
            } else if (filled != holes.end()) {
                words.push_back(filled->hole == Hole::number ? filled->words.front()
                                                             : filled->meaning.referent->word);
            } else if (isHole(word)) {
                words.pop_back();
            } else {
                words.emplace_back(word);
            }
        }
        return joinWith(words, " ");
    }

    /// A refusal whose name fits well beats a step whose name fits less well, since the agent meant the
    /// better match.
    void keep(Readings readings, int rank) {
        if (readings.isEmpty() || rank > bestRank_) {
            return;
        }
        if (rank < bestRank_ || (best_.steps.empty() && !readings.steps.empty())) {
            best_ = readings;
            best_.steps.clear();
            bestRank_ = rank;
        }
        std::ranges::copy_if(readings.steps, std::back_inserter(best_.steps),
                             [&](const std::string& step) { return !contains(best_.steps, step); });
    }

    Session& session_;
    const World& world_;
    Scope scope_;
    const Words words_;
    const Wording* wording_ = nullptr;
    /// The number of words in the current match that are outside every hole.
    int ownWords_ = 0;
    Readings best_;
    int bestRank_ = std::numeric_limits<int>::max();
};

std::vector<Words> namesIn(const Language& language, std::string_view step) {
    std::vector<Words> names;
    try {
        const Step parsed = parseStep(language, step);
        for (const Argument& argument : parsed.arguments) {
            if (argument.parameter->kind == Parameter::Kind::name) {
                names.push_back(looseWordsOf(argument.text));
            }
        }
    } catch (const StepError&) {
        return {};
    }
    return names;
}

}  // namespace

Readings readByWordings(Session& session, EntityId actor, std::string_view text,
                        std::string_view previousStep) {
    Words words = looseWordsOf(text);
    if (words.size() > limits::looseWords || !session.world().exists(actor)) {
        return {};
    }
    const std::vector<Words> mentioned = namesIn(session.language(), previousStep);
    return WordingReader(session, actor, std::move(words), mentioned).read();
}

}  // namespace satchel::core

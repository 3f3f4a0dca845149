#include "audit/reach.hpp"

#include "audit/explanations.hpp"
#include "audit/generous_world.hpp"
#include "audit/witnesses.hpp"
#include "language/condition.hpp"
#include "rules/reach.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

enum class Ruling : std::uint8_t { open, possible, impossible };

/// Whether one item can be got or worn, one recipe crafted, one place reached, or the goal.
struct Question {
    FindingKind kind;
    std::string subject;
    ItemId item = {};
    RecipeId recipe = {};
    EntityId place = {};
    Ruling ruling = Ruling::open;
};

class ReachAudit {
public:
    explicit ReachAudit(Inquiry& inquiry)
        : inquiry_(inquiry), session_(inquiry.generous()), world_(session_.world()) {
        listQuestions();
    }

    void run() {
        try {
            inquiry_.announce("what can be reached");
            relaxation_ = relax(session_, session_.player(), {}, [&] { inquiry_.budget.checkTime(); });
            ruleOut();
            witnesses_.emplace(session_, relaxation_, inquiry_.budget);
            witnesses_->tryVisiting();
            witnesses_->tryHaving();
            if (inquiry_.asksFor(FindingKind::uncraftable)) {
                witnesses_->tryCrafting();
            }
            if (inquiry_.asksFor(FindingKind::unwearable)) {
                witnesses_->tryWearing();
            }
            searchForTheRest();
        } catch (const OutOfTime&) {
            // What is open stays undecided.
        }
        report();
    }

private:
    void listQuestions() {
        for (const EntityId place : inquiry_.real.world().entitiesById()) {
            if (world_[place].traits().place) {
                questions_.push_back(
                    {.kind = FindingKind::unreachable, .subject = world_[place].id, .place = place});
            }
        }
        for (const FindingKind kind : {FindingKind::unobtainable, FindingKind::unwearable}) {
            forEachItem(world_, [&](ItemId id, const ItemDef& item) {
                if (!item.retired && (kind == FindingKind::unobtainable || item.equip)) {
                    questions_.push_back({kind, item.id, id});
                }
            });
        }
        for (std::size_t index = 0; index < world_.catalog().recipes.size(); ++index) {
            if (const Recipe& recipe = world_.catalog().recipes[index]; !isAGift(recipe)) {
                questions_.push_back(
                    {.kind = FindingKind::uncraftable, .subject = recipe.id, .recipe = RecipeId(index)});
            }
        }
        if (session_.settings().goal) {
            questions_.push_back({FindingKind::impossibleGoal, session_.settings().goal->form->text});
        }
        // So that what the limits leave undecided does not depend on the order of the definitions.
        std::ranges::sort(questions_, {},
                          [](const Question& question) { return std::tie(question.kind, question.subject); });
    }

    static bool isAmong(const Question& question, const Seen& some) {
        return question.kind == FindingKind::unwearable ? some.worn.contains(question.item)
               : question.item                          ? some.had.contains(question.item)
               : question.recipe                        ? some.crafted.contains(question.recipe)
                                 : question.place && some.visited.contains(question.place);
    }

    void ruleOut() {
        Seen reachable;
        for (const Quantity& quantity : relaxation_.quantities) {
            const Quantity::Kind kind = quantity.isReachable ? quantity.kind : Quantity::Kind::token;
            // What a bag holds comes with the bag.
            const bool isCarried = kind == Quantity::Kind::held ||
                                   (kind == Quantity::Kind::stored &&
                                    (world_[quantity.entity].item || world_[quantity.entity].heldIn));
            if (isCarried || kind == Quantity::Kind::worn) {
                (isCarried ? reachable.had : reachable.worn).insert(quantity.item);
            }
            for (EntityId place = kind == Quantity::Kind::at ? quantity.entity : EntityId(); place;
                 place = placeOf(world_, place)) {
                reachable.visited.insert(place);
                reachable.visited.insert(world_.findEntity(world_[place].traits().place.orEmpty().region));
            }
        }
        const bool mayHideGems = std::ranges::any_of(relaxation_.quantities, [&](const Quantity& quantity) {
            return quantity.kind == Quantity::Kind::stored && quantity.start > 0 &&
                   world_[quantity.entity].item && relaxation_.variedItems.contains(quantity.item);
        });
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (mayHideGems && item.gem) {
                reachable.had.insert(id);
            }
        });
        for (const RelaxedAction& action : relaxation_.actions) {
            reachable.crafted.insert(action.move.recipe);
        }
        const bool placesMove = std::ranges::any_of(relaxation_.quantities, [&](const Quantity& quantity) {
            return quantity.kind == Quantity::Kind::moved && quantity.isReachable &&
                   world_[quantity.entity].traits().place;
        });
        for (Question& question : questions_) {
            if (relaxation_.unknown.empty() && question.kind != FindingKind::impossibleGoal &&
                !(question.place && placesMove) && !isAmong(question, reachable)) {
                settle(question, Ruling::impossible);
            }
        }
    }

    void settle(Question& question, Ruling ruling) {
        question.ruling = ruling;
        if (ruling == Ruling::impossible && question.kind == FindingKind::unobtainable) {
            unobtainable_.insert(question.item);
        }
        if (ruling == Ruling::impossible && question.place) {
            unreachable_.insert(question.place);
        }
    }

    bool isOpen(const Question& question) const {
        const bool isMoot = question.kind == FindingKind::unwearable && unobtainable_.contains(question.item);
        return question.ruling == Ruling::open && !isMoot &&
               !(witnesses_ && isAmong(question, witnesses_->seen())) &&
               (inquiry_.asksAbout(question.kind, question.subject) ||
                (question.kind == FindingKind::unobtainable && world_[question.item].equip &&
                 inquiry_.asksAbout(FindingKind::unwearable, question.subject)));
    }

    Condition conditionOf(const Question& question) const {
        const Clause::Kind kind = question.place                             ? Clause::Kind::at
                                  : question.kind == FindingKind::unwearable ? Clause::Kind::wearing
                                                                             : Clause::Kind::owns;
        if (question.kind == FindingKind::impossibleGoal) {
            return *session_.settings().goal->form;
        }
        return Condition{{{{.kind = kind, .subject = foldCase(question.subject)}}}, ""};
    }

    /// Gives the states that it has spent.
    std::size_t search(Question& question, std::size_t states) {
        inquiry_.announce(formatted("{} {}?", findingKindNames.at(static_cast<std::size_t>(question.kind)),
                                    question.subject));
        const Condition condition = conditionOf(question);
        const Goal goal{question.recipe ? nullptr : &condition, question.recipe};
        const Solution solution = inquiry_.search(session_, goal, states);
        if (solution.status == Solution::Status::found) {
            witnesses_->watch(solution.plan);
            settle(question, Ruling::possible);
        } else if (inquiry_.holdsForEverySeed(solution, goal)) {
            settle(question, Ruling::impossible);
        }
        // Each search makes a relaxation of its own.
        return solution.states + relaxation_.actions.size() / 8;
    }

    void searchForTheRest() {
        const std::size_t statesInAll = inquiry_.options.effort;
        std::size_t spent = 0;
        for (const std::size_t states : {std::size_t{2'000}, SearchLimits().states}) {
            auto open = static_cast<std::size_t>(std::ranges::count_if(
                questions_, [&](const Question& question) { return isOpen(question); }));
            for (Question& question : questions_) {
                if (spent < statesInAll && isOpen(question)) {
                    spent += search(
                        question,
                        std::min(states, std::max<std::size_t>(
                                             (statesInAll - spent) / std::max<std::size_t>(open--, 1), 500)));
                }
            }
        }
    }

    void report() {
        const World& real = inquiry_.real.world();
        const Explanations why(real, session_.player(), relaxation_, unobtainable_, unreachable_,
                               session_.settings().audit.value_or(AuditSettings()).given);
        for (const Question& question : questions_) {
            const bool isImpossible = question.ruling == Ruling::impossible;
            if (isOpen(question)) {
                inquiry_.note({question.kind, question.subject});
            } else if (isImpossible && question.kind == FindingKind::unwearable) {
                // It is a fault only of what can be got.
                if (!unobtainable_.contains(question.item)) {
                    inquiry_.note({question.kind, question.subject,
                                   canBeHad(question.item) ? why.whyUnwearable(question.item) : ""});
                }
            } else if (isImpossible) {
                inquiry_.note(
                    {question.kind, question.subject,
                     question.item ? why.whyUnobtainable(question.item)
                     : question.recipe
                         ? why.whyUncraftable(real.catalog()[real.catalog().findRecipe(question.subject)])
                     : question.place ? why.whyUnreachable(question.place)
                                      : why.whyImpossible(*session_.settings().goal->form)});
            }
        }
    }

    bool canBeHad(ItemId item) const { return witnesses_ && witnesses_->seen().had.contains(item); }

    Inquiry& inquiry_;
    Session& session_;
    const World& world_;
    std::vector<Question> questions_;
    Relaxation relaxation_;
    std::optional<Witnesses> witnesses_;
    std::set<ItemId> unobtainable_;
    std::set<EntityId> unreachable_;
};

}  // namespace

void auditReach(Inquiry& inquiry) {
    ReachAudit(inquiry).run();
}

}  // namespace satchel::core

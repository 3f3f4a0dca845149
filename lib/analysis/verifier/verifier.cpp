#include "verifier/verifier.hpp"

#include "verifier/step_chooser.hpp"

namespace satchel::core {

namespace {

/// A run ends early once the game has been down this often. A hang counts as ten deaths.
constexpr int mostDeaths = 100;
constexpr int deathsInAHang = 10;
/// A run also ends early after so many episodes in a row without a step.
constexpr int mostEmptyEpisodes = 100;

bool matchesAFinding(std::string_view pattern, const std::string& title) {
    return matchesWithStars(onOneLine(trim(pattern)), title);
}

class Verifier {
public:
    Verifier(const Session& scene, const GameLayout& layout, GameLink& link, const VerifyRequest& request)
        : request_(request),
          layout_(layout),
          driver_(scene, layout, link, request.comparison, request.timeout) {}

    Verification run() {
        try {
            driver_.startEpisode(request_.script ? itemsOfScript(layout_, *request_.script)
                                                 : std::set<ItemId>());
            for (const GameVerb verb : driver_.abilities().verbs) {
                result_.played[verb] = 0;
            }
            hasOtherCoins_ =
                driver_.state().coins && driver_.state().coins != static_cast<double>(layout_.coins);
            result_.untested = request_.script ? std::set<GameVerb>() : driver_.abilities().verbs;
            request_.script ? playTheScript(*request_.script) : playAtRandom();
        } catch (const AdapterError& problem) {
            result_.failure = problem.what();
        }
        noteWhatWasNotChecked();
        if (result_.failure.empty() && result_.findings.empty() && !hasJudgedAChange_ &&
            !isAScriptOfRefusals()) {
            result_.failure =
                result_.hooked > 0
                    ? "nothing was tested, since the scene has a hook for every step that changed something"
                    : "nothing was tested, since no step changed anything";
        }
        std::ranges::sort(result_.findings, {}, [](const VerifyFinding& finding) {
            return std::pair(finding.example.breach.kind, finding.verb);
        });
        return std::move(result_);
    }

private:
    /// Once a fault is fixed, the game may rightly refuse every step of the fault's script.
    bool isAScriptOfRefusals() const {
        return request_.script && refused_ > 0 && refused_ == result_.steps &&
               !result_.played.contains(GameVerb::add);
    }

    void noteWhatWasNotChecked() {
        constexpr std::size_t leastForAHint = 10;
        const GameAbilities& abilities = driver_.abilities();
        const auto noteIf = [&](bool applies, const std::string& sentence) {
            if (applies) {
                result_.notes.push_back(sentence);
            }
        };
        Words lacking;
        for (std::size_t index = 0; index + 1 < gameVerbNames.size(); ++index) {
            if (!abilities.verbs.contains(static_cast<GameVerb>(index))) {
                lacking.emplace_back(gameVerbNames.at(index));
            }
        }
        noteIf(!request_.script && !lacking.empty(),
               "the adapter's `verbs` do not include " + joinWith(lacking, ", "));
        noteIf(!request_.script && !abilities.keepsData,
               R"(no copy was given data, since the adapter does not say "data": true)");
        noteIf(!abilities.otherContainers.empty(),
               formatted("the scene has no container {}, so what the game keeps there was not looked at",
                         listInProse(abilities.otherContainers, "or")));
        noteIf(hasOtherCoins_, formatted("`start` did not set the coins to {}", layout_.coins));
        noteIf(skipped_ > 0, formatted("the adapter skipped {} of the steps", skipped_));
        noteIf(
            result_.hooked > 0,
            formatted(
                "the scene has a hook for {} of the steps, so their copies, coins and data were not judged",
                result_.hooked));
        noteIf(result_.uncompared > 0, formatted("{} of the steps were not compared, since they roll dice or "
                                                 "Satchel cannot hold the game's state",
                                                 result_.uncompared));
        noteIf(missedSlots_ > std::max(hitSlots_, leastForAHint),
               "most steps left the slot in `from` as it was; slots count from 0");
        for (const std::string& pattern : request_.accepted) {
            const auto matches = [&](const std::string& title) { return matchesAFinding(pattern, title); };
            noteIf(std::ranges::none_of(result_.accepted, matches),
                   formatted("no finding matched --accept {}", cite(pattern)));
        }
    }

    StepVerdict play(const GameStep& step) {
        const bool isKnownToHang = hanging_.contains(step.verb);
        episode_.push_back(step);
        StepVerdict verdict = driver_.play(step, isKnownToHang);
        result_.played[step.verb] += verdict.hasChanged ? 1 : 0;
        result_.hooked += verdict.isHooked ? 1 : 0;
        result_.uncompared += verdict.isUncompared ? 1 : 0;
        result_.reloads += verdict.isOk && step.verb == GameVerb::reload ? 1 : 0;
        skipped_ += verdict.isSkipped ? 1 : 0;
        refused_ += !verdict.isOk && !verdict.isSkipped && !verdict.breach ? 1 : 0;
        (verdict.hasMissedItsSlot ? missedSlots_ : hitSlots_) +=
            verdict.hasChanged && step.from.container ? 1 : 0;
        const bool isJudgedChange = verdict.hasChanged && !verdict.isHooked;
        hasJudgedAChange_ = hasJudgedAChange_ || isJudgedChange;
        if (isJudgedChange || verdict.breach || (verdict.isOk && step.verb == GameVerb::reload)) {
            result_.untested.erase(step.verb);
        }
        request_.onStep(++result_.steps);
        return verdict;
    }

    /// Records the breach at the end of the episode, unless it is known. Returns the new finding, if there is
    /// one.
    VerifyFinding* note(GameVerb verb, const Breach& breach) {
        if (!known_.emplace(breach.kind, verb).second) {
            return nullptr;
        }
        VerifyFinding finding{verb, {breach, episode_, driver_.before(), driver_.state()}, result_.steps};
        if (std::ranges::any_of(request_.accepted, [&](const std::string& pattern) {
                return matchesAFinding(pattern, finding.title());
            })) {
            result_.accepted.insert(finding.title());
            return nullptr;
        }
        return &result_.findings.emplace_back(std::move(finding));
    }

    void playTheScript(const GameScript& script) {
        const auto isLeftOut = [&](GameVerb verb) {
            return std::ranges::find(script, verb, &GameStep::verb) == script.end();
        };
        std::erase_if(result_.played, [&](const auto& entry) { return isLeftOut(entry.first); });
        for (const GameStep& step : script) {
            const auto refuse = [&](std::string_view cause) {
                throw AdapterError(formatted("the script's step `{}` was not played, since {}",
                                             textOf(layout_, step), cause));
            };
            if (!driver_.abilities().verbs.contains(step.verb)) {
                refuse(formatted("the game's `verbs` do not include `{}`", nameOf(step.verb)));
            }
            if (!step.data.empty() && !driver_.abilities().keepsData) {
                refuse("the game does not say `\"data\": true`");
            }
            const StepVerdict verdict = play(step);
            if (verdict.isSkipped && !verdict.breach) {
                refuse("the adapter skipped it");
            }
            if (verdict.breach && note(step.verb, *verdict.breach) != nullptr && verdict.endsTheEpisode()) {
                return;
            }
            if (verdict.breach && verdict.breach->kind == BreachKind::crashed && &step != &script.back()) {
                throw AdapterError(
                    formatted("the script's steps after `{}` were not played, since the game crashed there",
                              textOf(layout_, step)));
            }
        }
    }

    void startEpisode(StepChooser& chooser) {
        driver_.startEpisode(chooser.planEpisode(driver_.abilities()));
        if (const std::optional<Breach> breach = driver_.takeBreachOfStart()) {
            ++deaths_;
            if (VerifyFinding* finding = note(GameVerb::start, *breach)) {
                // A script cannot end with `start`, so playing this script does not show the fault.
                finding->example.isRepeatable = false;
            }
        }
        episode_.clear();
    }

    /// Returns whether the episode can go on.
    bool handleBreach(StepChooser& chooser, GameVerb verb, const StepVerdict& verdict) {
        constexpr double rarerAfterADeath = 1.2;
        constexpr double rarerAfterAHang = 2;
        if (verdict.isDown) {
            deaths_ += verdict.isAHang ? deathsInAHang : 1;
            chooser.discourage(verb, verdict.isAHang ? rarerAfterAHang : rarerAfterADeath);
        }
        if (verdict.isAHang) {
            hanging_.insert(verb);
        }
        VerifyFinding* finding = note(verb, *verdict.breach);
        if (finding != nullptr) {
            const std::string title = finding->title();
            finding->example = shrink(driver_, finding->example, verdict,
                                      [&](std::size_t length) { request_.onShrinking(title, length); });
        }
        return finding == nullptr && !verdict.endsTheEpisode();
    }

    void playAtRandom() {
        StepChooser chooser(layout_, request_.seed);
        int emptyEpisodes = 0;
        while (result_.steps < request_.steps && deaths_ < mostDeaths && emptyEpisodes < mostEmptyEpisodes) {
            startEpisode(chooser);
            for (bool goesOn = true; goesOn && std::ssize(episode_) < chooser.episodeLength() &&
                                     result_.steps < request_.steps;) {
                const std::optional<GameStep> step = chooser.next(driver_.state());
                const StepVerdict verdict = step ? play(*step) : StepVerdict();
                goesOn = step && (!verdict.breach || handleBreach(chooser, step->verb, verdict));
            }
            emptyEpisodes = episode_.empty() ? emptyEpisodes + 1 : 0;
        }
        if (deaths_ >= mostDeaths && result_.findings.empty()) {
            result_.failure = formatted("the game crashed so often that only {} of the {} steps were played",
                                        result_.steps, request_.steps);
        } else if (emptyEpisodes == mostEmptyEpisodes && hasJudgedAChange_ && result_.findings.empty()) {
            result_.failure = formatted(
                "only {} of the {} steps were played, since no step was possible in {} episodes in a row",
                result_.steps, request_.steps, mostEmptyEpisodes);
        }
    }

    const VerifyRequest& request_;
    const GameLayout& layout_;
    GameDriver driver_;
    Verification result_;
    GameScript episode_;
    std::set<std::pair<BreachKind, GameVerb>> known_;
    /// The verbs at which the game has hung. Their later steps do not get the whole timeout.
    std::set<GameVerb> hanging_;
    int deaths_ = 0;
    std::size_t skipped_ = 0;
    std::size_t refused_ = 0;
    /// Of the steps that take from a slot and changed something, how many changed that slot, and how many did
    /// not.
    std::size_t hitSlots_ = 0;
    std::size_t missedSlots_ = 0;
    bool hasJudgedAChange_ = false;
    bool hasOtherCoins_ = false;
};

}  // namespace

bool isPatternForAFinding(std::string_view pattern) {
    return std::ranges::any_of(breachKinds, [&](const BreachKindInfo& kind) {
        return std::ranges::any_of(gameVerbNames, [&](std::string_view verb) {
            return matchesAFinding(pattern, formatted("{} {}", kind.name, verb));
        });
    });
}

Verification verify(const Session& scene, const GameLayout& layout, GameLink& link,
                    const VerifyRequest& request) {
    return Verifier(scene, layout, link, request).run();
}

}  // namespace satchel::core

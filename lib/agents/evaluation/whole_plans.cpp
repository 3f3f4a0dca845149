#include "evaluation/whole_plans.hpp"

#include "briefing/details.hpp"
#include "loose/replies.hpp"

namespace satchel::core {
namespace {

constexpr std::string_view promptOpening =
    R"(Plan a text game from start to finish. The whole world is described below. A line that starts with ">" is a step that you can try now.

)";

constexpr std::string_view promptClosing = R"(
Steps look like these:
  go EXIT
  take ITEM
  take ITEM from THING
  open THING
  use ITEM on THING (to unlock a thing, or to hand the item over)
  craft RECIPE
  buy ITEM from SHOP
  sell ITEM to SHOP
  wear ITEM
  put ITEM on THING
  drop ITEM
  learn ITEM
  hit THING

You can only act on things in the place where you are. A locked container must be unlocked, then opened, before you can take from it. Every step counts against the limit, even one that fails.
Some tasks cannot be done. The single step `give-up` wins such a task, and is penalised in any other.
End your reply with the plan, one step on each line, between <answer> and </answer>.
)";

}  // namespace

std::string promptOf(Environment& environment) {
    return formatted("{}{}{}", promptOpening, toText(revealedDetailsOf(environment.session())),
                     promptClosing);
}

double scoreReply(Environment& environment, std::string_view reply) {
    const TaskProgress& progress = environment.session().progress;
    for (const std::string& step : planIn(reply)) {
        if (progress.outcome) {
            break;
        }
        environment.takeTurn(step);
    }
    return progress.totalReward;
}

}  // namespace satchel::core

#include "api/world_calls.hpp"

#include "api/product.hpp"
#include "briefing/details.hpp"
#include "language/condition_parser.hpp"
#include "language/parser.hpp"
#include "session/opening.hpp"
#include "session/trials.hpp"
#include "solver/seeds.hpp"
#include "view/dump.hpp"

namespace satchel::core {

Session openWorld(const std::filesystem::path& name, const std::optional<std::string>& text,
                  const std::filesystem::path& save, Words& warnings) {
    SceneLoader loader = makeLoader();
    return openScene(loader, text ? loader.parse(*text, name) : loader.read(name), {save}, warnings);
}

Value runWrittenStep(Session& session, std::string_view step, Role role) {
    try {
        session.run(parseTextOrJsonStep(session.language(), step), role);
    } catch (const StepError& error) {
        session.reject(error);
    }
    return session.result();
}

Value observeWorld(Session& session, std::string_view view) {
    using Observer = Value (*)(Session&);
    constexpr auto views = std::to_array<std::pair<std::string_view, Observer>>({
        {"dump", [](Session& seen) { return dumpWorld(seen.world()); }},
        {"snapshot", [](Session& seen) { return seen.snapshot(); }},
        {"tree", [](Session& seen) { return Value(seen.tree(seen.player()).text()); }},
        {"details", [](Session& seen) { return Value(toText(detailsOf(seen, seen.player()))); }},
        {"actions", [](Session& seen) { return Value::listOf(legalActions(seen, seen.player())); }},
        {"hash", [](Session& seen) { return Value(seen.hash()); }},
    });
    for (const auto& [name, observe] : views) {
        if (name == view) {
            return observe(session);
        }
    }
    fail(Code::badArgument, "the view must be dump, snapshot, tree, details, actions or hash, not {}",
         cite(view));
}

Value solveWrittenGoal(Session& session, const std::optional<std::string>& goal,
                       const SolverOptions& limits) {
    session.requirePlayer();
    if (!goal && !session.settings().goal) {
        fail(Code::badArgument, "the scene has no `goal`; give one, as in solve(\"has key\")");
    }
    const Condition condition = goal ? parseCondition(*goal) : *session.settings().goal->form;
    session.checkNames(condition);
    return solveForThisSeed(session, session.player(), condition, limits).toValue();
}

}  // namespace satchel::core

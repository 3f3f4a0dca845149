#include "audit/findings.hpp"

namespace satchel::core {

Value AuditReport::toValue() const {
    const auto nameOf = [](const Finding& finding) {
        return Value::map().add("kind", finding.kindName()).add("subject", finding.subject);
    };
    Value found = Value::list();
    for (const Finding& finding : findings) {
        found.push(nameOf(finding)
                       .add("message", finding.message)
                       .add("setup", Value::listOf(finding.setup))
                       .add("script", Value::listOf(finding.script)));
    }
    Value open = Value::list();
    for (const Finding& finding : undecided) {
        open.push(nameOf(finding));
    }
    return Value::map().add("findings", std::move(found)).add("undecided", std::move(open));
}

std::pair<std::string_view, std::string_view> definitionOf(const Finding& finding) {
    switch (finding.kind) {
        case FindingKind::unobtainable:
        case FindingKind::unwearable:
            return {"items", finding.subject};
        case FindingKind::uncraftable:
            return {"recipes", finding.subject};
        case FindingKind::unreachable:
            return {"entities", finding.subject};
        case FindingKind::endless:
            return {finding.recipe.empty() ? "items" : "recipes",
                    finding.recipe.empty() ? finding.item : finding.recipe};
        default:
            return {"goal", ""};
    }
}

}  // namespace satchel::core

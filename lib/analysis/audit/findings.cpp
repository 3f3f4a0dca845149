#include "audit/findings.hpp"

namespace satchel::core {

Value AuditReport::toValue() const {
    const auto summaryOf = [](const Finding& finding) {
        return Value::map()
            .add("kind", finding.kindName())
            .add("subject", finding.subject)
            .add("message", finding.message);
    };
    Value found = Value::list();
    for (const Finding& finding : findings) {
        found.push(summaryOf(finding)
                       .add("setup", Value::listOf(finding.setup))
                       .add("script", Value::listOf(finding.script)));
    }
    Value open = Value::list();
    for (const Finding& finding : undecided) {
        open.push(summaryOf(finding));
    }
    return Value::map()
        .add("findings", std::move(found))
        .add("undecided", std::move(open))
        .addUnlessEmpty("depth", depth ? Value(*depth) : Value());
}

Definition definitionOf(const Finding& finding) {
    switch (finding.kind) {
        case FindingKind::unobtainable:
        case FindingKind::unwearable:
            return {"items", finding.subject};
        case FindingKind::uncraftable:
            return {"recipes", finding.subject};
        case FindingKind::unreachable:
            return {"entities", finding.subject};
        case FindingKind::endless:
            return finding.origin;
        default:
            return {"goal", ""};
    }
}

}  // namespace satchel::core

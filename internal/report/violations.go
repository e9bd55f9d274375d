package report

import (
	"fmt"

	"github.com/robots/robots"
	"github.com/robots/robots/internal/printable"
)

// policyCheck stands where a finding has its check.
var policyCheck = robots.CheckInfo{
	ID:      "policy",
	Summary: "The robots.txt breaks a line of its policy.",
	Help:    "The message has a URL that shows it. Change the robots.txt or, if that is right, the policy.",
}

// AsFinding returns a violation as a finding on its line of the policy. The
// lines in its message are those of the robots.txt with the given name.
func AsFinding(source string, v robots.Violation) robots.Finding {
	const agentsInMessage = 4
	who, verb := agentList(v.Agents), "may not"
	if len(v.Agents) > agentsInMessage {
		who = fmt.Sprintf("%s and %d more", agentList(v.Agents[:agentsInMessage-1]), len(v.Agents)-agentsInMessage+1)
	}
	if v.Decision.Allowed {
		verb = "may"
	}
	return robots.Finding{Check: policyCheck.ID, Severity: robots.Error, Line: v.Line, Agents: v.Agents,
		Message: fmt.Sprintf("%s %s fetch %s; in %s it is %v; %s", who, verb, printable.Short(v.URL), printable.Short(source), v.Decision, v.Remedy)}
}

// Violations outputs the violations of a policy in one of the [Formats]. If
// failure is not nil, the check could not be finished.
func Violations(w *Writer, format string, policy Input, source string, all []robots.Violation, failure error) {
	if format == "json" {
		type row struct {
			File string `json:"file"`
			robots.Violation
			Message string `json:"message"`
		}
		rows := Array[row]{W: w}
		for _, v := range all {
			rows.Add(row{policy.Name, v, AsFinding(source, v).Message})
		}
		rows.End()
		return
	}
	for _, v := range all {
		policy.Findings = append(policy.Findings, AsFinding(source, v))
	}
	out := NewFindings(w, format, true)
	if out.Add(policy); failure != nil {
		out.Fail(policy.Name, failure)
	}
	out.End()
}

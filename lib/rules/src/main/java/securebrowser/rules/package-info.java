/**
 * Decides whether a request is allowed, asked about or denied. Everything here is a pure function.
 * It runs in the gate, and as the caller for {@code rules check}, and distrusts every part of a
 * request. Start at {@link securebrowser.rules.Rulebook#judge}. {@link securebrowser.rules.Careful}
 * decides what is asked about when no rule is written.
 */
@NullMarked
package securebrowser.rules;

import org.jspecify.annotations.NullMarked;

/**
 * The gate's only way to logins, secrets and the audit trail. It runs as the gate user, and trusts
 * the keeper's answers.
 */
@NullMarked
package securebrowser.gate.keeper;

import org.jspecify.annotations.NullMarked;

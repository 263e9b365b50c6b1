/**
 * JSON for every user's code. Distrusts its input: depth is bounded, duplicate keys are errors, and
 * no error repeats the text, which may be a secret.
 */
@NullMarked
package securebrowser.common.json;

import org.jspecify.annotations.NullMarked;

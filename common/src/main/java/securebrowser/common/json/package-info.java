/**
 * JSON for every user's code. It distrusts its input: depth is bounded, duplicate keys are errors,
 * and no error repeats the text, which may be a secret. Start at {@link
 * securebrowser.common.json.Records}.
 */
@NullMarked
package securebrowser.common.json;

import org.jspecify.annotations.NullMarked;

/**
 * JSON that has no fixed shape, read without the mapper's slow start. It runs as every user but the
 * secrets user, and distrusts its input: depth is bounded, and duplicate keys are errors.
 */
@NullMarked
package securebrowser.config.json;

import org.jspecify.annotations.NullMarked;

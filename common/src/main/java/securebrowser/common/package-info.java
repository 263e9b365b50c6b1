/**
 * Value types that every user's code shares. Each validates in its constructor or parser and
 * distrusts the text it is given, so code past the edge takes these and not strings.
 */
@NullMarked
package securebrowser.common;

import org.jspecify.annotations.NullMarked;

/**
 * What passes between the keeper and a child that runs as another user. Start at {@link
 * securebrowser.common.request.Request}.
 */
@NullMarked
package securebrowser.common.request;

import org.jspecify.annotations.NullMarked;

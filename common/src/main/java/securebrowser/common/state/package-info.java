/**
 * What a browser holds of a login, as the keeper saves it and hands it out. Start at {@link
 * securebrowser.common.state.SavedLogins}.
 */
@NullMarked
package securebrowser.common.state;

import org.jspecify.annotations.NullMarked;

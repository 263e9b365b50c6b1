/**
 * Root's settings, checked in full: the install's names, site files, config.json and profiles.
 * Every user but the secrets user reads them through this, and distrusts any file that someone
 * other than root could have changed. Start at {@link securebrowser.config.Config}.
 */
@NullMarked
package securebrowser.config;

import org.jspecify.annotations.NullMarked;

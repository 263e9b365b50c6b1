/**
 * The root-owned settings: the install's names, site files, config.json and profiles. Every user
 * reads them, and distrusts any file that someone other than root could have changed. Start at
 * {@link securebrowser.common.config.Config}.
 */
@NullMarked
package securebrowser.common.config;

import org.jspecify.annotations.NullMarked;

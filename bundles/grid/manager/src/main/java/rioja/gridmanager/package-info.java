/** The region's grid manager. It keeps nothing but what etcd holds, so any CNMS can take over. */
@NullMarked
package rioja.gridmanager;

import org.jspecify.annotations.NullMarked;

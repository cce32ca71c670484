/** Makes the hardware match a plan, and reads back what it wrote. */
package rioja.nms.apply;

/** The mport driver for Linux's rio_mport_cdev. */
package rioja.mport.linux;

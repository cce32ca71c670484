# Runs the Linux mport driver alone, in one process after another.
for module in rapidio twin_mport rio_mport_cdev; do insmod /modules/$module.ko; done
for ending in close die close; do probe $ending; done

// A mode with fire imports this in its `mode.ts`, and not in its rules. A page that only predicts loads just the rules,
// and so never downloads the kernel.
import { KERNEL_BINARY } from './kernel.generated.ts';
import { installKernel } from './kernel-host.ts';

installKernel(KERNEL_BINARY);

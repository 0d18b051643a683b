// Runs one playtest off the page's thread. The page cancels it by ending the worker.
import { expose } from 'comlink';
import { runPlaytest } from './run.ts';

expose(runPlaytest);

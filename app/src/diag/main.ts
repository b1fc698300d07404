import '../styles/tokens.css';
import '../styles/base.css';
import { mount } from 'svelte';
import { findGraphics } from '../engine/adapter';
import ErrorScreen from '../workspace/ErrorScreen.svelte';
import Diag from './Diag.svelte';

const graphics = await findGraphics(new URLSearchParams(location.search));
if (typeof graphics === 'string') mount(ErrorScreen, { target: document.body, props: { reason: graphics } });
else mount(Diag, { target: document.body });

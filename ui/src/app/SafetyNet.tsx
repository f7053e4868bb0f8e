import type { Failure } from '@protocol';
import { Component, type ReactNode } from 'react';
import { toFailure } from '../engine/request';
import { Button } from '../parts/Button';
import { Problem } from '../parts/Problem';
import { Screen } from '../parts/Screen';

/** Keeps a fault in one screen from blanking the window. */
export class SafetyNet extends Component<{ children: ReactNode }, { failure?: Failure }> {
  override state: { failure?: Failure } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: toFailure(error) };
  }

  private retry = () => {
    // The button is about to go, and has the keyboard.
    document.querySelector('main')?.focus();
    this.setState({ failure: undefined });
  };

  override render() {
    if (!this.state.failure) return this.props.children;
    return (
      <Screen title="This screen could not be shown" lead="Runs under way go on, and the other screens still work.">
        <Problem failure={this.state.failure} />
        <div className="buttons">
          <Button primary onClick={this.retry}>
            Try again
          </Button>
        </div>
      </Screen>
    );
  }
}
